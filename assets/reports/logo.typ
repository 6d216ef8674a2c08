// The school's logo alone, to find out whether it can be read.

#set page(width: 20pt, height: 20pt, margin: 0pt)
#image(read("logo", encoding: none), width: 100%, height: 100%)
