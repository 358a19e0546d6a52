import Posix

// Prints figures for docs/performance.md. Nothing here passes or fails.
//
//   salon-bench                 pointer motions, searches and organising
//   salon-bench search FOLDER   the searches alone, in a new library
//   salon-bench organise FOLDER the filters, marks and sections alone, in a new library
//   salon-bench subjects MODEL  queries by subject, with the model in that folder
//   salon-bench skim FOLDER     for Desktop/compare.py
//   salon-bench edits LIBRARY   the same
//   salon-bench million LIBRARY PHOTOS   the same

func makeFolder() throws -> FilePath {
  let folder = (Environment.path("TMPDIR") ?? FilePath("/tmp")).appending(
    "salon-bench-" + FileSystem.uniqueName())
  try FileSystem.makeDirectories(folder)
  return folder
}

let words: [String] = Array(CommandLine.arguments.dropFirst())
switch words.first {
case "search": try SearchBenchmark.run(in: FilePath(words[1]))
case "organise": try await OrganisingBenchmark.run(in: FilePath(words[1]))

case "subjects":
  let folder = try makeFolder()
  defer { FileSystem.removeOrWarn(folder) }
  try SubjectBenchmark.run(in: folder, model: FileSystem.realPath(of: FilePath(words[1])))
case "skim": try SkimBenchmark.run(in: FilePath(words[1]))
case "million":
  try await MillionBenchmark.run(in: FilePath(words[1]), importing: FilePath(words[2]))
case "edits": try await EditBenchmark.run(in: FilePath(words[1]))
default:
  let folder = try makeFolder()

  defer { FileSystem.removeOrWarn(folder) }

  PointerBenchmark.run()
  try SearchBenchmark.run(in: folder.appending("search"))

  try await OrganisingBenchmark.run(in: folder.appending("organise"))
}
