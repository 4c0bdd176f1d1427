"Collections go on for as long as a callback does, so its garbage is not bounded by the heap."
"flags: --max-heap 64M" "no-stress: it allocates 10 GB"
sort := CLibrary process function: 'void qsort(void *, size_t, size_t, int (*)(const uint8_t *, const uint8_t *))'.
bytes := #[2 1] copy.
sort value: bytes value: 2 value: 1 value: [:a :b | | recent |
    recent := Array new: 1000.
    1 to: 1000000 do: [:index | recent at: index \\ 1000 + 1 put: (ByteArray new: 10000)].
    a value - b value].
bytes printNl. "=> #[1 2]"
