ObjectMemory extend [
    ObjectMemory class >> largestRetainers [ ^self largestRetainers: 10 ]
    ObjectMemory class >> largestRetainers: count [ ^Holdings largest: count ]
]
