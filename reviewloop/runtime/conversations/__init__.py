"""What is reviewed of a request and its reply, for the gateway and for logs alike. It needs no database."""
