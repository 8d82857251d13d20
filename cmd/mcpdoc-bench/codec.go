package main

func (b *bench) codecRows() []row { return nil }
