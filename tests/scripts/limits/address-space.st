"When the system refuses memory, in the heap or outside it, a program gets an error and can go on."
"ulimit: 150000"
huge := 1 << 260000000.
digits := String new: 20000000 withAll: $7.
{[huge - 1]. [huge / 3]. [huge // 7]. [huge gcd: 6]. [huge sqrtFloor]. [huge printString: 2]. [huge isPrime].
 [huge asFloatOver: 3]. [3 raisedTo: 5 modulo: huge]. [3 raisedTo: 160000000]. [10000000 factorial].
 [20000000 take: 10000000]. [Integer fromDigits: digits radix: 10]. [Array new: 100000000].
 [| list | [list := {list}] repeat]. [| deep | deep := [deep value + 1]. deep value]}
    doWithIndex: [:each :index | [each value. index printNl] on: OutOfMemory do: [:error | error return]].
huge asFloat printNl. "=> Float infinity"
huge := digits := nil.
(3 raisedTo: 1000000) highBit printNl. "=> 1584963"
