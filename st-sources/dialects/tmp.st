SystemDictionary extend [ compiler [ ^self ] ]
