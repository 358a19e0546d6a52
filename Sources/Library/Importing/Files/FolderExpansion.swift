import DecoderProtocol
import GLibBridge
import GalleryModel
import GalleryStore
import Posix
import Scheduling

/// A drop's plans, with each folder and ZIP file replaced by the pictures inside it.
package struct FolderExpansion: Sendable {
  package struct Folder: Sendable {
    package let name: String
    /// The index in `walked` of the folder that it lies in.
    package let parent: Int?
    package fileprivate(set) var plans: [ImportPlan] = []
    /// Whether there is a picture in it, at any depth.
    package fileprivate(set) var holdsPictures: Bool = false
  }

  /// Every folder that was opened, each followed by those inside it.
  package private(set) var walked: [Folder] = []
  package private(set) var plans: [ImportPlan] = []
  /// Files and folders that could not be read.
  package private(set) var failures: [ImportFailure] = []
  /// The names of the folders that were given.
  package private(set) var folders: [String] = []
  /// Files in those folders that are no pictures. Hidden ones, sidecars, `Clutter` and the
  /// library's own are not counted.
  package private(set) var passedOver: Int = 0

  private var visited: Set<String> = []
  /// The plans whose files were spooled from ZIP files.
  private var extracted: [ImportPlan] = []

  /// Lists the pictures in the given folders, and spools those in ZIP files. The call blocks. It throws
  /// only if there are too many pictures or it is cancelled, and has then spooled nothing.
  init(_ given: [ImportPlan], library: LibraryLocation, spool: Spool, cancellation: Cancellation)
    throws
  {
    let ownPaths = library.ownPaths.compactMap(Self.realPath)
    do {
      for plan in given {
        try attempt(plan) { expansion in
          if try expansion.openZip(plan, spool: spool, cancellation: cancellation) { return }
          try expansion.add(plan, skipping: ownPaths, cancellation: cancellation)
        }
      }
    } catch {
      spool.removeFiles(of: extracted)
      throw error
    }
  }

  private mutating func add(
    _ plan: ImportPlan, skipping ownPaths: [FilePath], cancellation: Cancellation
  ) throws {
    guard plan.candidates.count == 1, case .file(let uri) = plan.candidates[0] else {
      return try append(plan)
    }
    let entry = try GioFile(source: uri, cancellation: cancellation).sourceEntry()
    guard entry.kind == .folder else { return try append(plan) }
    folders.append(entry.name)
    // One of the library's own folders is read if it is itself what was given, as when a
    // gallery is dragged to another library's window.
    try walk(entry, skipping: ownPaths.filter { !Self.lies(entry, in: [$0]) })
  }

  /// False unless the plan is for a ZIP file of pictures.
  private mutating func openZip(_ plan: ImportPlan, spool: Spool, cancellation: Cancellation) throws
    -> Bool
  {
    guard let file = spool.localFile(of: plan), !Titles.hasPictureExtension(file.shownAs.name)
    else { return false }
    // The archive's own spooled copy is spent, unless it proves to be something else.
    var isSpent = true
    defer { if isSpent { spool.removeFiles(of: [plan]) } }
    guard let zip = try ZipFolder(at: file.path, shownAs: file.shownAs) else {
      isSpent = false
      return false
    }
    let contents = try zip.extract(to: spool, cancellation: cancellation)
    extracted += contents.entries.map(\.plan)
    folders.append(zip.name)
    failures += contents.failures
    passedOver += contents.passedOver
    var indices: [[String]: Int] = [:]
    for entry in contents.entries {
      var parent: Int?
      for depth in 0...entry.folders.count {
        let path = Array(entry.folders.prefix(depth))
        if indices[path] == nil {
          indices[path] = walked.count
          walked.append(Folder(name: path.last ?? zip.name, parent: parent, holdsPictures: true))
        }
        parent = indices[path]
      }
      try append(entry.plan)
      if let parent { walked[parent].plans.append(entry.plan) }
    }
    return true
  }

  private mutating func walk(
    _ folder: GioFile.Entry, in parent: Int? = nil, skipping ownPaths: [FilePath]
  ) throws {
    // A link to a parent would be followed for ever.
    guard visited.insert(folder.identity ?? folder.file.uri).inserted else { return }
    let entries = try folder.file.sourceChildren()
      .filter { !$0.isHidden && !Self.isClutter($0, in: folder) && !Self.lies($0, in: ownPaths) }
      .map { (order: NaturalOrder($0.name), entry: $0) }
    guard !Self.isEagleLibrary(folder, holding: entries.map(\.entry)) else {
      throw SourceFileError.eagleLibrary
    }
    let index = walked.count
    let countBefore = plans.count
    walked.append(Folder(name: folder.name, parent: parent))
    defer { walked[index].holdsPictures = plans.count > countBefore }
    for (_, entry) in entries.sorted(by: { $0.order < $1.order }) {
      let plan = SourceReference.file(entry.file.uri).plan
      try attempt(plan) { expansion in
        if entry.kind == .folder {
          try expansion.walk(entry, in: index, skipping: ownPaths)
        } else if try entry.kind == .file && Self.claimsToBePicture(entry) {
          try expansion.append(plan)
          expansion.walked[index].plans.append(plan)
        } else if !Sidecars.isSidecar(entry.name) {
          expansion.passedOver += 1
        }
      }
    }
  }

  private static func isEagleLibrary(_ folder: GioFile.Entry, holding entries: [GioFile.Entry])
    -> Bool
  {
    folder.name.hasSuffix(".library")
      && Set(entries.map(\.name)).isSuperset(of: ["metadata.json", "images"])
  }

  private static func isClutter(_ entry: GioFile.Entry, in folder: GioFile.Entry) -> Bool {
    entry.kind == .folder
      ? Clutter.includes(folder: entry.name, in: folder.name) : Clutter.includes(file: entry.name)
  }

  /// Whether the entry, with all links resolved, is one of the real `paths` or inside one.
  private static func lies(_ entry: GioFile.Entry, in paths: [FilePath]) -> Bool {
    guard let real = entry.file.path.flatMap(realPath) else { return false }
    return paths.contains { real == $0 || real.isInside($0) }
  }

  /// Nil for a path that leads nowhere, and so not into the library either.
  private static func realPath(of path: FilePath) -> FilePath? {
    try? FileSystem.realPath(of: path)
  }

  /// True for a damaged picture too, so that its failure is reported by name.
  private static func claimsToBePicture(_ entry: GioFile.Entry) throws -> Bool {
    if LibraryLocation.isDatabase(named: entry.name) { return false }
    if Titles.hasPictureExtension(entry.name) { return true }
    let head = try entry.file.openSource().read(upTo: FileSignature.headLength)
    return FileSignature(head: head).format != nil
  }

  private mutating func append(_ plan: ImportPlan) throws {
    guard plans.count < Limits.itemsInDrop else { throw OfferError.tooManyItems }
    plans.append(plan)
  }

  /// Records a failure of this one source, and passes on those that end the whole drop.
  private mutating func attempt(_ plan: ImportPlan, _ work: (inout Self) throws -> Void) throws {
    do {
      try work(&self)
    } catch  where !(error is CancellationError || error is OfferError) {
      failures.append(ImportFailure(label: plan.label, error: error))
    }
  }
}
