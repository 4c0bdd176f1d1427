Error subclass: HttpClientError [
    | code response |
    <comment: 'A request has failed. I have libcurl''s code for why, or else the response whose check failed.'>

    setCode: anIntegerOrNil [ code := anIntegerOrNil ]
    setResponse: anHttpResponse [ response := anHttpResponse ]
    code [ ^code ]
    response [ ^response ]
]
