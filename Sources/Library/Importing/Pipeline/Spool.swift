import GLibBridge
import GalleryModel
import Posix
import Scheduling

/// Keeps in the staging directory what a plan needs and would otherwise lose: the bytes of a drop, a
/// temporary file, an entry of a document. Each file belongs to one plan. Every call but `path` blocks.
package struct Spool: Sendable {
  /// A drop of more files than this is the user's own selection, not an application's scratch copies.
  private static let mostTemporaryFiles: Int = 16
  private static let temporaryDirectories: [FilePath] = [
    FilePath("/tmp"), FilePath("/var/tmp"), Machine.temporaryDirectory, Machine.cacheDirectory,
    Machine.runtimeDirectory,
  ]

  let directory: FilePath

  /// Only the last part of `name` counts, since a saved plan could hold any text.
  func path(_ name: String) -> FilePath { directory.appending(FilePath(name).name) }

  /// Lets `write` create a file, which is not yet synced. A RAW file's extension passes to its original.
  package func add(fileExtension: String = "", write: (FilePath) throws -> Void) throws -> Candidate
  {
    .spooled(try addFile(fileExtension: fileExtension, write: write).name)
  }

  /// Like `add`, for a file that is no candidate itself.
  func addFile(fileExtension: String = "", write: (FilePath) throws -> Void) throws -> FilePath {
    let file = path("dropped-\(FileSystem.uniqueName()).\(fileExtension)")
    try FileSystem.makeDirectory(directory)
    do {
      try write(file)
    } catch {
      FileSystem.removeOrWarn(file)
      throw error
    }
    return file
  }

  /// The file to read and the path that the user knows it by, if a plan is for one local file only.
  package func localFile(of plan: ImportPlan) -> (path: FilePath, shownAs: FilePath)? {
    guard plan.source == nil, plan.candidates.count == 1 else { return nil }
    switch plan.candidates[0] {
    case .spooled(let name): return plan.path.map { (path(name), FilePath($0)) }
    case .file(let uri): return FileURI.path(of: uri).map { ($0, $0) }
    default: return nil
    }
  }

  /// Returns once the plans' files would survive a power cut, as they must before a row names them.
  package func sync(_ plans: [ImportPlan]) throws {
    let files = plans.flatMap(\.spooledNames).map(path)
    guard !files.isEmpty else { return }
    // The parent too, because the staging directory itself may be new.
    try (files + [directory, directory.parent]).forEach(FileSystem.sync)
  }

  package func removeFiles(of plans: [ImportPlan]) {
    plans.flatMap(\.spooledNames).map(path).forEach(FileSystem.removeOrWarn)
  }

  /// Spools and syncs all that would not outlast the drop. If it throws, it has spooled nothing.
  func secure(_ plans: [ImportPlan], cancellation: Cancellation) throws -> [ImportPlan] {
    var secured = plans
    var added = ImportPlan(candidates: [])
    do {
      for (index, plan) in plans.enumerated() {
        for (position, candidate) in plan.candidates.enumerated() {
          let spooled: Candidate
          if case .bytes(let bytes) = candidate {
            spooled = try add { try File(creating: $0).write(bytes) }
          } else if plans.count <= Self.mostTemporaryFiles, case .file(let uri) = candidate,
            let file = Self.temporaryFile(at: uri, of: plan, cancellation: cancellation)
          {
            // The copy replaces the file for good, whose name may soon be another picture's.
            spooled = try add(fileExtension: Titles.fileExtension(of: file.name)) {
              try FileSystem.copy(file, to: $0)
            }
            secured[index].path = file.description
          } else {
            continue
          }
          added.candidates.append(spooled)
          secured[index].candidates[position] = spooled
        }
      }
      try sync([added])
    } catch {
      removeFiles(of: [added])
      throw error
    }
    return secured
  }

  /// The path of a small file that its application may delete as soon as the drop is finished. Nil
  /// too for one that cannot be read, which is reported when its plan is loaded.
  private static func temporaryFile(at uri: String, of plan: ImportPlan, cancellation: Cancellation)
    -> FilePath?
  {
    // A file that comes with a URL is a browser's copy, wherever it lies.
    guard let path = FileURI.path(of: uri),
      plan.source != nil || temporaryDirectories.contains(where: path.isInside)
    else { return nil }
    let file = GioFile(path: path, cancellation: cancellation)
    guard let entry = try? file.entry(), entry.kind == .file,
      entry.byteCount <= Limits.carriedBytes, (try? file.openSource()) != nil
    else { return nil }
    return path
  }
}
