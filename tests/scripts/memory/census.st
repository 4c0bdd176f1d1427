"Loading the script, its variables and the blocks that ask make no difference."
first := HeapCensus take.
second := HeapCensus take.
(second - first) printNl. "=> No difference"

[third := HeapCensus take] value.
[fourth := HeapCensus take. 'a literal' size] value.
(fourth - third) printNl. "=> No difference"

held := Object new.
held pathFromRoots printNl. "=> held"
held referrers printNl. "=> (held)"
