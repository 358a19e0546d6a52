// Prints the figures of docs/performance.md. Nothing here passes or fails.

PointerBenchmark.run()
try SearchBenchmark.run()
