import SystemSupport

// Prints the figures of docs/performance.md. Nothing here passes or fails.

let folder: FilePath = (Environment.path("TMPDIR") ?? FilePath("/tmp")).appending(
  "salon-bench-" + FileSystem.uniqueName())
try FileSystem.makeDirectories(folder)
defer { FileSystem.discard(folder) }

// First, because a child's peak memory starts at what its parent has.
try ExportBenchmark.run(in: folder)
PointerBenchmark.run()
try SearchBenchmark.run(in: folder.appending("search"))
