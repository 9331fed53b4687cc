// The two pictures that an EPUB takes from the design: its cover, and the ornament over a chapter.

#import "look.typ": *
#import "covers.typ": cover
#import "ornaments.typ": mark

#set text(font: serif, fill: ink, lang: book.language, region: book.region)
#set page(width: 100mm, height: 178mm)

#cover()
#page(width: 14mm, height: 14mm, margin: 0pt, fill: none, align(center + horizon, mark(11mm)))
