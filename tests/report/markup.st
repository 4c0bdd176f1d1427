"Fills the heap through a key, and with instances of a class, whose names are markup."
markup := '</script><img src=x onerror="document.title=1"><!--<b>&amp;\€'.
Object subclass: Leak [ | data | initialize [ data := ByteArray new: 200 ] ]
Leak setName: markup asSymbol; category: markup.
[| held |
held := Dictionary new.
held at: markup put: OrderedCollection new.
[(held at: markup) add: Leak new] repeat] value.
