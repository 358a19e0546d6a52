import Dispatch
import GalleryStore
import Glibc
import Localization
import Posix

// Does what only the window does, with no window, so that the reliability tests can kill it.
//
//   salon-worker LIBRARY edit FOLDER SEED   edits for ever; see `RandomEditor`
//   salon-worker LIBRARY empty              empties the trash
//   salon-worker LIBRARY upgrade SQL        opens the library with one more migration

let words = Array(CommandLine.arguments.dropFirst())
let location = LibraryLocation(directory: FilePath(words[0]))

Task {
  do {
    switch words[1] {
    case "edit":
      try await RandomEditor(location, folder: FilePath(words[2]), seed: Int(words[3]) ?? 0).run()
    case "empty":
      let library = try Connection(to: location)
      try library.write { try $0.purging.purge(.everything) }
      try library.write { try $0.purging.removeFiles(of: $0.purgedOriginals.all()) }
    default:
      var schema = Schema.current
      schema.migrations.append(words[2])
      Console.print("ready")
      _ = try Connection(to: location, schema: schema)
    }
    exit(0)
  } catch {
    Console.warn(explain(error))
    exit(1)
  }
}
dispatchMain()
