// One chart on a page of its own size.

#import "style.typ": lettering
#import "drawing.typ": drawing

#let data = json(bytes(sys.inputs.data))
#set page(width: auto, height: auto, margin: data.margin * 1pt, fill: white)
#show: lettering
#drawing(data.drawing)
