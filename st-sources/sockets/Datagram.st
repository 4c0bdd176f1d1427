Object subclass: Datagram [
    | bytes sender |
    <comment: 'I am what a UdpSocket has received, and the SocketAddress that it came from.'>

    setBytes: aByteArray sender: aSocketAddress [
        bytes := aByteArray.
        sender := aSocketAddress
    ]
    bytes [ ^bytes ]
    text [ ^bytes utf8Decoded ]
    sender [ ^sender ]
]
