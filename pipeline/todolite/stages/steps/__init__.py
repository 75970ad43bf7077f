"""One module per stage. Each reads its inputs, calls the topic code and writes its outputs."""
