import CGio
import GalleryModel
import GalleryStore
import Posix
import Scheduling

/// What happens between a drop and the saving of its places.
extension Importer {
  /// More temporary files than this in one drop are a folder's worth, not an application's leavings.
  private static let mostTemporaryFiles: Int = 16

  package func expandFolders(in plans: [ImportPlan]) async throws -> FolderExpansion {
    try await reading.run(priority: .visible) { [keyring] in
      let expansion = try FolderExpansion(plans, cancellation: $0)
      keyring.remember(expansion.plans)
      return expansion
    }
  }

  /// Lets plans that are about to be saved, and so lose their passwords, be loaded all the same.
  package func rememberPasswords(of plans: [ImportPlan]) {
    keyring.remember(plans)
  }

  /// Nil unless the plan is for a folder. A source that cannot be read says so when it is loaded.
  package func folderName(of plan: ImportPlan) async throws -> String? {
    guard case .file(let uri) = plan.candidates.first else { return nil }
    return try await reading.run(priority: .visible) { cancellation in
      guard
        case .success(let entry) = Result(
          catching: Location(uri: uri, cancellation: cancellation).entry)
      else { return nil }
      return entry.kind == .folder ? entry.name : nil
    }
  }

  /// Copies into the staging directory what would not outlast the drop: the bytes that it carried,
  /// and temporary files that the source may delete as soon as it is finished.
  package func secure(_ plans: [ImportPlan]) async throws -> [ImportPlan] {
    try await reading.run(priority: .visible) { [self] cancellation in
      try plans.map { plan in
        var secured: ImportPlan = plan
        let copiesFiles: Bool = plans.count <= Self.mostTemporaryFiles
        let candidates: [Candidate] = try plan.candidates.flatMap { candidate in
          switch candidate {
          case .bytes(let bytes):
            return [try spool { try File(creating: $0).write(bytes) }]
          case .file(let uri) where copiesFiles:
            guard let path = FileURI.path(of: uri), plan.source != nil || Self.isTemporary(path),
              Self.isSmallFile(uri, cancellation: cancellation)
            else { return [candidate] }
            // The file itself is never read again: by then its name may be another picture's.
            secured.path = path.description
            return [
              try spool(fileExtension: Titles.fileExtension(of: path.name)) {
                try FileSystem.copy(path, to: $0)
              }
            ]
          default:
            return [candidate]
          }
        }
        secured.candidates = candidates
        return secured
      }
    }
  }

  /// Removes what `secure` copied, once the picture is in the library or has been refused.
  package func removeSpooledFiles(of plan: ImportPlan) {
    for case .spooled(let name) in plan.candidates { FileSystem.removeOrWarn(spoolPath(name)) }
  }

  /// The same, unless the picture has kept its place to be tried again.
  package func release(_ plan: ImportPlan, after outcome: LoadOutcome) {
    if case .failed = outcome { return }
    removeSpooledFiles(of: plan)
  }

  func spoolPath(_ name: String) -> FilePath { staging.directory.appending(FilePath(name).name) }

  /// Blocks. Makes a file in the staging directory for a plan to own. The extension is kept because it
  /// tells some RAW files from TIFF.
  package func spool(fileExtension: String = "", _ write: (FilePath) throws -> Void) throws
    -> Candidate
  {
    let name = "dropped-\(FileSystem.uniqueName()).\(fileExtension)"
    try FileSystem.makeDirectories(staging.directory)
    do {
      try write(spoolPath(name))
    } catch {
      FileSystem.removeOrWarn(spoolPath(name))
      throw error
    }
    return .spooled(name)
  }

  /// The file to read and the path that the user knows it by, if a plan is for one local file only.
  package func localFile(of plan: ImportPlan) -> (path: FilePath, shownAs: FilePath)? {
    guard plan.source == nil, plan.candidates.count == 1 else { return nil }
    if case .spooled(let name) = plan.candidates[0] {
      return plan.path.map { (spoolPath(name), FilePath($0)) }
    }
    guard case .file(let uri) = plan.candidates[0] else { return nil }
    return FileURI.path(of: uri).map { ($0, $0) }
  }

  private static func isTemporary(_ path: FilePath) -> Bool {
    let directories: [FilePath] =
      [FilePath("/tmp"), FilePath("/var/tmp")]
      + [g_get_tmp_dir(), g_get_user_cache_dir(), g_get_user_runtime_dir()].map {
        FilePath(cString: $0)
      }
    return directories.contains(where: path.isInside)
  }

  /// False too for a file that cannot be read: its own candidate will say why.
  private static func isSmallFile(_ uri: String, cancellation: Cancellation) -> Bool {
    let location = Location(uri: uri, cancellation: cancellation)
    guard case .success(let entry) = Result(catching: location.entry), entry.kind == .file,
      case .success = Result(catching: location.open)
    else { return false }
    return entry.byteCount <= Limits.carriedBytes
  }
}
