import GalleryModel
import GalleryStore
import Hashing
import Localization
import Posix
import TestSupport
import Testing

@testable import Exchange
@testable import Importing

/// Whatever Salon writes as a document, it reads.
struct DocumentTests {
  let pipeline: Pipeline
  let location: LibraryLocation

  init() throws {
    pipeline = try Pipeline()
    location = LibraryLocation(directory: pipeline.scratch["library"])
  }

  func picture(
    _ id: Int, title: String = "", note: String = "", source: String?, original: Original? = nil
  )
    -> Picture
  {
    Picture(
      id: PictureID(Int64(id)), gallery: GalleryID(1), lifecycle: .live,
      content: original.map { .ready($0) } ?? .failed(.message("")),
      texts: PictureTexts(title: title, note: note, source: source), addedAt: 0)
  }

  func store(_ bytes: [UInt8]) throws -> Original {
    let facts = PictureFacts(
      format: .png, width: 1, height: 1, frameCount: 1, hasAlpha: false, averageColor: 0,
      takenAt: nil)
    let original = Original(sha256: SHA256.hash(bytes), byteCount: bytes.count, facts: facts)
    try FileSystem.replaceContents(of: location.path(of: original), with: bytes)
    return original
  }

  func order(of pictures: [Picture], name: String = "G") -> ExportOrder {
    var contents = ExportContents(named: name)
    let group = ExportGroup(path: [], gallery: name, section: "")
    for picture in pictures { contents.append(picture, in: group, metadata: Metadata()) }
    return ExportOrder(contents, settings: ExportSettings(.salon))
  }

  func roundTrip(_ pictures: [Picture], name: String = "G") async throws -> ForeignGallery {
    let path = pipeline.scratch["out.salon"]

    _ = try await Exporter(location: location, decoders: Pipeline.decoders).export(
      order(of: pictures, name: name), to: path, replacing: false)
    let reader = CollectionReader(importer: pipeline.importer)
    return try #require(await reader.read(path, isExpected: true)?.first)
  }

  @Test(arguments: 0..<25)
  func anyGalleryComesBackWhole(seed: Int) async throws {
    var random = Seeded(seed)
    func text() -> String {
      let pieces = ["\"", "\\", ",{[", "\0", "\r\n", "\u{FEFF}", "\u{FFFE}", "é画😀", " ", "a:b@c"]
      return (0..<random.below(6)).map { _ in random.pick(pieces) }.joined()
    }
    let originals = try [Pictures.png(1), Pictures.png(2), random.bytes(99)].map(store)
    let sources = [
      nil, "", "https://h.test/a%7e?b", "https://exa mple.invalid/a.jpg", "http:/h", "…@h.test/a",
      "file://elsewhere/a.png", "file:///a.png", "/a.png", "data:,x", text(),
    ]
    let pictures =
      [picture(0, source: nil, original: originals[0])]
      + (1...20).map {
        picture(
          $0, title: text(), note: text(), source: random.pick(sources),
          original: random.pick(originals + [nil, nil, nil]))
      }
    let name = text()
    let gallery = try await roundTrip(pictures, name: name)
    let held = pictures.filter(ExportFormat.salon.holds)
    #expect(gallery.name == name)
    #expect(gallery.entries.map { [$0.title, $0.note] } == held.map { [$0.title, $0.note] })
    for (entry, picture) in zip(gallery.entries, held) {
      let hashes = try entry.plan.spooledNames.map {
        try SHA256.hash(fileAt: location.staging.appending($0))
      }
      #expect(hashes.first == picture.original?.sha256)
      if picture.original == nil {
        #expect(entry.plan.candidates == [.download(picture.source ?? "")])
      }
    }
  }

  /// These entries are the shortest that Salon can write, and so the densest.
  @Test func aGalleryOfMoreThanOneDropComesBack() async throws {
    let count = 2 * Limits.itemsInDrop
    let gallery = try await roundTrip((0..<count).map { picture($0, source: "") })
    #expect(gallery.entries.count == count)
  }

  @Test func punctuationInANoteDoesNotCountAsValues() async throws {
    let note = "\\\"" + String(repeating: ",{[", count: 300_000)
    #expect(try await roundTrip([picture(1, note: note, source: "")]).entries.first?.note == note)
  }

  @Test func aGalleryThatCouldNotBeReadBackIsNotWritten() async throws {
    let pictures = Array(
      repeating: picture(1, source: nil, original: try store([1])), count: Manifest.mostPictures + 1
    )
    let job = ExportJob(
      order: order(of: pictures),
      originals: OriginalSource(location: location, decoders: Pipeline.decoders),
      progress: { _, _ in })
    let error = await #expect(throws: ExportError.self) {
      try await DocumentWriter.write(job, to: pipeline.scratch["out.salon"])
    }
    #expect(error.map(explain) == "A document holds at most 1,000,000 pictures.")
  }
}
