"A cache without bound: the Renderer remembers every page that it has ever been asked for.

    tenure --heap-report heap.html st-sources/examples/leak-cache.st [PAGES]"

Object subclass: Page [
    | html |
    <comment: 'I am a rendered page.'>

    render: url [ html := String streamContents: [:out | 20 timesRepeat: [out << '<p>' << url << '</p>']] ]
]

Object subclass: Renderer [
    | cache |
    <comment: 'I render pages, each only once.'>

    initialize [ cache := Dictionary new ]
    pageAt: url [
        "The leak: nothing is ever removed."
        ^cache at: url ifAbsentPut: [Page new render: url]
    ]
]

Object subclass: Server [
    | renderer served |
    <comment: 'I serve pages, and no two visitors ask for the same one.'>

    initialize [
        renderer := Renderer new.
        served := 0
    ]
    serve: count [ count timesRepeat: [renderer pageAt: '/search?visitor=' , (served := served + 1) printString] ]
]

server := Server new.
monitor := MemoryMonitor new.
4 timesRepeat: [
    server serve: (Smalltalk arguments at: 1 ifAbsent: ['200']) asInteger // 4.
    monitor sample].

'What grows steadily?' displayNl.
monitor steadyGrowth userClasses printNl.
"=> What grows steadily?"
"=> Instances   Bytes  Class"
"=>      +150  +2,400  Page"
"=>      +150  +2,400  in all"

'What retains most?' displayNl.
(ObjectMemory largestRetainers: 1) first description displayNl.
"=> What retains most?"
"=> server -> a Server.renderer -> a Renderer.cache -> a Dictionary"

'Who holds the Pages?' displayNl.
Page instancesByPath printNl.
"=> Who holds the Pages?"
"=> Objects  Bytes  Held by"
"=>     200  3,200  server -> a Server.renderer -> a Renderer.cache -> a Dictionary['/search?visitor=1']"
