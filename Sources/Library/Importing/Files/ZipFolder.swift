import ArchiveBridge
import DecoderProtocol
import GLibBridge
import GalleryModel
import GalleryStore
import Posix
import Scheduling

/// A ZIP file of pictures, which is taken like a folder. Entry names are never used as paths, and
/// sizes are counted as bytes come out. Every call blocks.
package struct ZipFolder {
  struct Entry {
    /// The folders that it lies in, from the outside in.
    let folders: [String]
    let name: String
    /// The names of its sidecars' entries.
    let sidecars: [String]
    var plan: ImportPlan
  }

  struct Contents {
    /// In a folder's order.
    var entries: [Entry] = []
    var failures: [ImportFailure] = []
    var passedOver: Int = 0
  }

  /// Entries that mark a ZIP file as a document of Salon's or of an office program.
  private static let documentMarks: Set<String> = [
    "gallery.json", "mimetype", "[Content_Types].xml",
  ]
  /// Enough for a sidecar or two beside each picture.
  private static let mostEntries: Int = 4 * Limits.itemsInDrop

  private let path: FilePath
  private let shownAs: FilePath
  private var names: Set<String> = []

  /// Nil if the file is no ZIP file, or is a document. `shownAs` is its real path, if `path` is only a copy.
  package init?(at path: FilePath, shownAs: FilePath) throws {
    // A file that cannot be read is reported when it is loaded.
    guard !LibraryLocation.isDatabase(named: path.name),
      (try? FileSystem.isRegularFile(path)) == true,
      let head = try? File(reading: path).read(upTo: 512), FileSignature(head: head) == .archive,
      Titles.fileExtension(of: shownAs.name) != "salon"
    else { return nil }
    self.path = path
    self.shownAs = shownAs
    var count = 0
    try Self.eachEntry(at: path) { _, name in
      count += 1
      guard count <= Self.mostEntries else { throw OfferError.tooManyItems }
      names.insert(name)
    }
    guard names.isDisjoint(with: Self.documentMarks) else { return nil }
  }

  var name: String { Titles.stem(of: shownAs.name) }

  /// Spools and syncs the pictures, each with its sidecars. If it throws, it has spooled nothing.
  func extract(to spool: Spool, cancellation: Cancellation) throws -> Contents {
    var copier = ZipCopier(
      spool: spool, archiveBytes: try File(reading: path).size(), cancellation: cancellation)
    var contents = Contents()
    let wanted = Set(names.filter { !Sidecars.isSidecar($0) }.flatMap(sidecarEntries))
    var sidecars: [String: FilePath] = [:]
    defer { sidecars.values.forEach(FileSystem.removeOrWarn) }
    do {
      try Self.eachEntry(at: path) { zip, name in
        guard var entry = entry(named: name), !zip.isLink else { return }
        guard !zip.isEncrypted else { throw ZipError.encrypted }
        do {
          if Sidecars.isSidecar(name) {
            if wanted.contains(name), sidecars[name] == nil {
              sidecars[name] = try copier.copySidecar(from: zip)
            }
          } else if let spooled = try copier.copyPicture(from: zip, named: entry.name) {
            entry.plan.candidates = [spooled]
            contents.entries.append(entry)
          } else {
            contents.passedOver += 1
          }
        } catch  where error is ArchiveError || error is ImportError {
          contents.failures.append(
            ImportFailure(label: entry.plan.label, error: Self.worded(error)))
        }
        guard contents.entries.count <= Limits.itemsInDrop else { throw OfferError.tooManyItems }
      }
      guard !contents.entries.isEmpty || !contents.failures.isEmpty else {
        throw ZipError.noPictures
      }
      try attach(sidecars, to: &contents.entries, with: &copier)
      try spool.sync(contents.entries.map(\.plan))
    } catch {
      spool.removeFiles(of: contents.entries.map(\.plan))
      throw error
    }
    contents.entries = Self.inOrder(contents.entries)
    return contents
  }

  /// Nil for a folder, and for what a real folder's walk would pass over in silence.
  private func entry(named whole: String) -> Entry? {
    let parts = Self.parts(of: whole)
    guard let name = parts.last, !whole.hasSuffix("/"),
      !parts.contains(where: { $0.hasPrefix(".") }),
      !Clutter.includes(file: name),
      !zip(parts.dropLast(), [""] + parts).contains(where: Clutter.includes(folder:in:))
    else { return nil }
    var plan = ImportPlan(candidates: [], fileName: name)
    plan.path = shownAs.appending(parts.joined(separator: "/")).description
    return Entry(
      folders: Array(parts.dropLast().prefix(Limits.galleryDepth)), name: name,
      sidecars: sidecarEntries(of: whole), plan: plan)
  }

  /// Each picture gets a file of its own for each sidecar, since a plan owns its spooled files.
  private func attach(
    _ sidecars: [String: FilePath], to entries: inout [Entry], with copier: inout ZipCopier
  ) throws {
    for index in entries.indices {
      for name in entries[index].sidecars {
        guard let file = sidecars[name] else { continue }
        var attached = entries[index].plan.sidecars ?? [:]
        attached[Self.parts(of: name).last ?? name] = try copier.link(file)
        entries[index].plan.sidecars = attached
      }
    }
  }

  private func sidecarEntries(of whole: String) -> [String] {
    guard let name = Self.parts(of: whole).last else { return [] }
    let folder = String(whole.dropLast(name.count))
    return Sidecars.names(for: name) { names.contains(folder + $0) }.map { folder + $0 }
  }

  /// Some programs for Windows separate the folders with a backslash.
  private static func parts(of name: String) -> [String] {
    name.split { $0 == "/" || $0 == "\\" }.filter { $0 != "." && $0 != ".." }.map(String.init)
  }

  private static func inOrder(_ entries: [Entry]) -> [Entry] {
    let keys = entries.map { ($0.folders + [$0.name]).map { NaturalOrder($0) } }
    return entries.indices.sorted { keys[$0].lexicographicallyPrecedes(keys[$1]) }.map {
      entries[$0]
    }
  }

  private static func eachEntry(at path: FilePath, _ body: (ZipReader, String) throws -> Void)
    throws
  {
    do {
      let zip = try ZipReader(reading: path)
      while let name = try zip.nextEntry() { try body(zip, name) }
    } catch {
      throw worded(error)
    }
  }

  private static func worded(_ error: any Error) -> any Error {
    (error as? ArchiveError).map { ZipError.damaged(message: $0.message) } ?? error
  }
}
