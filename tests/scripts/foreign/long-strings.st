"A result is not lost because the policy had yet to make room for it, but one that can never fit is an error."
"flags: --max-heap 64M" "no-stress: its strings are large"
fill := CLibrary process function: 'char *memset(void *, int, size_t)'.
text := [:size | fill value: ((CType named: 'char') new: size + 1) value: $a value: size].
ObjectMemory currentMemoryPolicy preferredGrowthIncrement: 1 << 20.
((1 to: 10) collect: [:each | (text value: 20 << 20) size]) sum printNl. "=> 209715200"
([text value: 70 << 20] on: CError do: #messageText) displayNl. "=> C answered a string that is too long for the heap"
