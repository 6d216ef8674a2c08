// Some letters alone, to find out whether this computer has fonts for them.

#import "style.typ": lettering

#show: lettering
#json(bytes(sys.inputs.data)).letters
