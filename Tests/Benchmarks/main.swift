import Posix

// Prints figures for docs/performance.md. Nothing here passes or fails.
//
//   salon-bench                 pointer motions, searches and organising
//   salon-bench search FOLDER   the searches alone, in a new library
//   salon-bench organise FOLDER the filters, marks and sections alone, in a new library
//   salon-bench decode FOLDER   for Desktop/compare.py
//   salon-bench edits LIBRARY   the same

let words: [String] = Array(CommandLine.arguments.dropFirst())
switch words.first {
case "search": try SearchBenchmark.run(in: FilePath(words[1]))
case "organise": try await OrganisingBenchmark.run(in: FilePath(words[1]))

case "decode": try BareDecode.run(in: FilePath(words[1]))
case "edits": try await EditBenchmark.run(in: FilePath(words[1]))
default:
  let folder: FilePath = (Environment.path("TMPDIR") ?? FilePath("/tmp")).appending(
    "salon-bench-" + FileSystem.uniqueName())
  try FileSystem.makeDirectories(folder)
  defer { FileSystem.removeOrWarn(folder) }

  PointerBenchmark.run()
  try SearchBenchmark.run(in: folder.appending("search"))

  try await OrganisingBenchmark.run(in: folder.appending("organise"))
}
