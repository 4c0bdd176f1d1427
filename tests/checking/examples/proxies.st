Object subclass: Recorder [ doesNotUnderstand: aMessage [ ^self anything ] ]
Object subclass: Plain [ go [ ^self anything ] ] "!37 Plain does not understand #anything"
recorder := Recorder new.
recorder foo; printStrings.
{recorder} first whatever.
{3} first printStrng. "?11 nothing implements #printStrng; did you mean #printString?"
