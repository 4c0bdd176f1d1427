"flags: --max-heap 32M"
fill := [([| list | [list := Array with: list] repeat] on: OutOfMemory do: [:e | #full]) printNl].
churn := [10 timesRepeat: [ByteArray new: 12 * 1024 * 1024]. #done printNl].

MemoryPolicy subclass: FailingPolicy [ makeSpaceFor: bytes [ ^nil foo ] ]
ObjectMemory installMemoryPolicy: FailingPolicy new.
churn value. "=> #done" "stderr: the memory policy"
fill value. "=> #full"

MemoryPolicy subclass: GreedyPolicy [ makeSpaceFor: bytes [ | list | [list := Array with: list] repeat ] ]
ObjectMemory compactMemory; installMemoryPolicy: GreedyPolicy new.
fill value. "=> #full"

MemoryPolicy subclass: IdlePolicy [ makeSpaceFor: bytes [ ] ]
ObjectMemory compactMemory; installMemoryPolicy: IdlePolicy new.
([String new: 20 * 1024 * 1024] on: OutOfMemory do: [:e | #refused]) printNl. "=> #refused"
fill value. "=> #full"

ObjectMemory installMemoryPolicy: MemoryPolicy new.
churn value. "=> #done"
