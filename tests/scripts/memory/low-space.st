"flags: --max-heap 32M"
"A policy that empties a cache when space is low keeps a leaky program going."
MemoryPolicy subclass: CachePolicy [
    | cache |
    cache: aCollection [ cache := aCollection ]
    lowSpaceAction [ cache removeAll ]
]
cache := OrderedCollection new.
ObjectMemory installMemoryPolicy: (CachePolicy new cache: cache; yourself).
20000 timesRepeat: [cache add: (ByteArray new: 5000)].
(cache size < 20000) printNl. "=> true"
cache := nil.
ObjectMemory installMemoryPolicy: MemoryPolicy new.

"Whatever fills the heap, the error is the same and the program goes on."
try := [:block | (block on: OutOfMemory do: [:e | #full]) printNl].
try value: [| text | text := 'x'. [text := text , text] repeat]. "=> #full"
try value: [| all | all := OrderedCollection new. [all add: (1 << 2000000) + all size] repeat]. "=> #full"
try value: [| all | all := OrderedCollection new. [all add: (String new: 500000) asUppercase] repeat]. "=> #full"
try value: [| all | all := Dictionary new. [all at: all size put: all size printString] repeat]. "=> #full"
try value: [| all | all := OrderedCollection new. [all add: [all] newProcess] repeat]. "=> #full"
try value: [| down | down := [(down value) + 1]. down value]. "=> #full"
(Array new: 2000000) size printNl. "=> 2000000"
