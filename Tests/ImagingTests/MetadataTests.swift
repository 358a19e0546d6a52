import DecoderProtocol
import GalleryModel
import Imaging
import Localization
import Messages
import Posix
import TestSupport
import Testing

@Suite(.serialized) struct MetadataTests {
  func metadata(_ name: String) async throws -> Metadata {
    try await Shown.pool.decode(Project.fixture(name), .examine(size: 64), priority: .batch)
      .metadata
  }

  @Test(arguments: ["jpg", "png", "webp", "gif", "tif", "psd", "heic", "avif", "jxl"])
  func everyFormatGivesTheSame(fileExtension: String) async throws {
    let read = try await metadata("tagged.\(fileExtension)")
    #expect(
      read.title == "Phare à l’aube" && read.description == "From the pier"
        && read.creator == "A. Painter")
    #expect(read.marks == Marks(stars: 4, tags: ["harbour", "sea, calm"]))
    // A GIF has no EXIF.
    guard fileExtension != "gif" else { return }
    #expect(read.taken == "2024-05-17T09:30:00.25+02:00")
    #expect(read.camera == "NIKON D90" && read.lens == "50mm f/1.8" && read.copyright == "CC0")
    #expect(
      read.exposureTime == 0.004 && read.fNumber == 2.8 && read.iso == 200 && read.focalLength == 50
    )
  }

  @Test func iptcInLatin1AndWindowsTagsAreRead() async throws {
    let iptc = try await metadata("iptc-latin-1.jpg")
    #expect(
      iptc.title == "Café" && iptc.description == "À “midi”" && iptc.keywords == ["été", "port"])
    let windows = try await metadata("windows.jpg")
    #expect(windows.title == "東京" && windows.description == "From the tower")
    #expect(windows.marks == Marks(stars: 2, tags: ["city", "night"]))
  }

  @Test func aTextKeepsItsCommasAndItsDefaultLanguage() async throws {
    let home = try Scratch()
    let sidecar = try home.write(
      "a.xmp",
      """
      <x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
      <rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/">
      <dc:title><rdf:Alt><rdf:li xml:lang="de">Sonne, Sand</rdf:li>
      <rdf:li xml:lang="x-default">Sun, sand, and "sea"</rdf:li></rdf:Alt></dc:title>
      <dc:description><rdf:Alt><rdf:li xml:lang="fr">Un, deux</rdf:li></rdf:Alt></dc:description>
      <dc:rights><rdf:Alt><rdf:li xml:lang="x-default">2024, CC0</rdf:li></rdf:Alt></dc:rights>
      </rdf:Description></rdf:RDF></x:xmpmeta>
      """.utf8)
    let read = try await Shown.pool.metadata(inSidecar: sidecar, priority: .batch)
    #expect(read.title == #"Sun, sand, and "sea""# && read.description == "Un, deux")
    #expect(read.copyright == "2024, CC0")
  }

  @Test func boilerplateAndTheTimeOfTheLastChangeAreNothing() async throws {
    #expect(try await metadata("boilerplate.jpg") == Metadata())
  }

  @Test(arguments: [
    ("iptc-latin-1.jpg", "2011-02-03T04:05:06-05:00"),
    ("satellites.jpg", "2019-03-21T23:04:22-05:00"),
    ("digitized.jpg", "2009-01-01T10:00:00"), ("year.jpg", "1987"),
    ("h264.mp4", "2024-05-17T09:30:00+00:00"),
  ])
  func theTimeTakenIsAsExactAsTheFileTellsIt(name: String, expected: String) async throws {
    #expect(try await metadata(name).taken == expected)
  }

  @Test func whatIsWrittenStaysWithinTheLimitsOfWhatIsTyped() {
    var wild = Metadata()
    wild.title = "a\u{0}b\n" + String(repeating: "é", count: 5000)
    wild.description = "one\r\ntwo\u{1B}"
    wild.keywords =
      ["#sea", "sea", " ", String(repeating: "x", count: 300)] + (0..<999).map(String.init)
    wild.rating = 99
    wild.exposureTime = 1e-300
    let tidy = wild.tidied
    #expect(
      tidy.title?.hasPrefix("a b é") == true && tidy.title?.count == 255
        && tidy.description == "one\ntwo")
    #expect(tidy.keywords?.prefix(2) == ["sea", "0"] && tidy.keywords?.count == 200)
    #expect(tidy.rating == nil && tidy.exposureTime == nil)
  }
}
