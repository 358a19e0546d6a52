import Posix
import TestSupport
import Testing

/// ExifTool writes the positions, and reads what is exported.
struct ExportedMetadataTests {
  static let exif = [
    "-GPSLatitude=51.25", "-GPSLatitudeRef=N", "-GPSLongitude=7.5", "-GPSLongitudeRef=E",
    "-Model=Box",
  ]
  static let xmp = ["-XMP:GPSLatitude=51.25", "-XMP:GPSLongitude=7.5"]

  let delivery: Delivery

  init() throws { delivery = try Delivery() }

  /// Adds a copy of a fixture with these tags, under the title `a`.
  @discardableResult
  func add(_ fixture: String, tags: [String]) async throws -> FilePath {
    let path = try delivery.home.write(
      "a" + fixture.drop { $0 != "." }, FileSystem.contents(of: Project.fixture(fixture)))
    try await Program.succeed("exiftool", ["-m", "-overwrite_original"] + tags + ["\(path)"])
    try await delivery.run(["add", "G", "\(path)"])
    try await delivery.run(["edit", "1", "--title", "a"])
    return path
  }

  func positions(in path: FilePath) async throws -> [String] {
    try await delivery.tags(of: path).values.filter { $0.contains(/51\.2[45]/) }
  }

  /// The different looks that Salon decodes from files.
  func looks(of files: FilePath...) async throws -> Set<[UInt8]> {
    try await delivery.run(["add", "Looks", "--allow-duplicates"] + files.map(\.description))
    try await delivery.run([
      "export", "Looks", "\(delivery.home["looks.png.d"])", "--format", "html", "--encode", "png",
    ])
    let large = try FileSystem.entries(of: delivery.home["looks.png.d/pictures"]).filter {
      $0.name.contains("large")
    }
    try #require(large.count == files.count)
    var looks: Set<[UInt8]> = []
    for file in large {
      looks.insert(
        try await FileSystem.contents(of: Pictures.vips("rawsave", file, delivery.home["raw"])))
    }
    return looks
  }

  @Test(arguments: [
    ["-IPTC:By-line=Ana", "-IPTC:DateCreated=2020:05:17"],
    ["-XMP:Creator=Ana", "-XMP:DateCreated=2020:05:17"],
  ])
  func aResizedFileKeepsCreditsThatWereNotInTheEXIF(tags: [String]) async throws {
    try await add("tagged.jpg", tags: ["-all="] + tags)
    let kept = try await delivery.tags(
      of: delivery.export("kept", "--size", "16").appending("001 a.jpg"))
    #expect(kept["XMP:Creator"] == "Ana" && kept["XMP:DateCreated"] == "2020:05:17")
    let bare = try await delivery.export("bare", "--size", "16", "--no-metadata").appending(
      "001 a.jpg")
    #expect(try await !delivery.tags(of: bare).values.contains("Ana"))
  }

  static let both = exif + xmp
  static let located: [(String, [String])] = [
    ("tagged.jpg", both), ("tagged.png", both), ("tagged.webp", both), ("tagged.tif", both),
    ("tagged.heic", both), ("tagged.avif", exif), ("tagged.psd", both), ("tagged.gif", xmp),
    ("h264.mp4", ["-UserData:GPSCoordinates=51.25, 7.5"]),
    ("hevc.mov", ["-Keys:GPSCoordinates=51.25, 7.5"]),
    (
      "h264.mp4",
      ["-LocationInformation=Here Role=shooting Lat=51.25 Lon=7.5 Alt=0 Body=earth Notes="]
    ),
  ]

  @Test(arguments: located)
  func anOriginalLosesItsLocationAndNothingElse(fixture: String, tags: [String]) async throws {
    let original = try await add(fixture, tags: tags)
    try #require(await positions(in: original) != [])
    let copy = try await delivery.export("out", "--no-location").appending("001 " + original.name)
    #expect(try await positions(in: copy) == [])
    let (before, after) = try (FileSystem.contents(of: original), FileSystem.contents(of: copy))
    #expect(before.count == after.count && zip(before, after).count { $0 != $1 } < 260)
    #expect(
      try await delivery.tags(of: copy)["EXIF:Model"] == delivery.tags(of: original)["EXIF:Model"])
    #expect(try await looks(of: original, copy).count == 1)
    try await Program.succeed(
      "env", ["-C", "\(copy.parent)", "sha256sum", "-c", ".salon-checksums"])
  }

  @Test func aCompressedLocationTakesAllMetadataWithIt() async throws {
    let original = try await add(
      "tagged.png", tags: ["-z", "-XMP-dc:Source=" + String(repeating: "x", count: 900)] + Self.xmp)
    let copy = try await delivery.export("out", "--no-location").appending("001 a.png")
    #expect(try await positions(in: original) != [])
    #expect(try await positions(in: copy) == [])
    #expect(try await looks(of: original, copy).count == 1)
  }

  @Test func anOriginalWithoutAPositionStaysByteForByte() async throws {
    let original = try await add("tagged.jpg", tags: ["-gps:all=", "-GPSVersionID=2.3.0.0"])
    let copy = try await delivery.export("out", "--no-location").appending("001 a.jpg")
    #expect(try FileSystem.contents(of: copy) == FileSystem.contents(of: original))
  }

  @Test(arguments: ["tagged.jpg", "tagged.png", "tagged.webp", "adobe-rgb.jpg"])
  func withoutMetadataAnOriginalLooksTheSame(fixture: String) async throws {
    let original = try await add(fixture, tags: Self.exif + Self.xmp + ["-Orientation#=6"])
    let copy = try await delivery.export("out", "--no-metadata").appending("001 " + original.name)
    let left = try await delivery.tags(of: copy).keys.filter {
      $0.contains(/^(XMP|IPTC)|Model|GPS/)
    }
    #expect(left == [])
    #expect(try await looks(of: original, copy).count == 1)
  }

  @Test(arguments: ["h264.mp4", "hevc.mov", "vp9.webm"])
  func aVideoOnAWebPageHasNoTagsAndStillDecodes(fixture: String) async throws {
    let isMatroska = fixture.hasSuffix("webm")
    let original =
      isMatroska
      ? Project.fixture(fixture)
      : try await add(
        fixture,
        tags: ["-Keys:Description=secret", "-ItemList:Comment=secret", "-XMP:Title=secret"])
    if isMatroska { try await delivery.run(["add", "G", "\(original)"]) }
    let copy = try await delivery.export("a.html").appending(
      "pictures/001-moving" + fixture.drop { $0 != "." })
    let word = isMatroska ? "DURATION" : "secret"
    #expect(try delivery.text(original).contains(word) && !delivery.text(copy).contains(word))
    #expect(try await looks(of: original, copy).count == 1)
  }

  @Test func embeddingLeavesWhatSalonHasNotChanged() async throws {
    try await add(
      "windows.jpg",
      tags: [
        "-all=", "-XMP:Title=a", "-XMP:Title-de=b", "-HierarchicalSubject=Sea|Bay",
        "-XMP:Subject=Bay",
      ])
    try await delivery.run(["edit", "1", "--stars", "3"])
    let tags = try await delivery.tags(of: delivery.export("out", "--xmp").appending("001 a.jpg"))
    #expect(
      tags["XMP:Title-de"] == "b" && tags["XMP:HierarchicalSubject"] == "Sea|Bay"
        && tags["XMP:Rating"] == "3")
  }

  @Test func encodingOnlyTheFirstPageIsSaid() async throws {
    try await delivery.run(["add", "G", "\(Project.fixture("scan-3-pages.tiff"))"])
    #expect(
      try await delivery.salon.run("export", "G", "\(delivery.home["out"])", "--size", "9").errors
        .contains("only the first"))
  }

  @Test func whatCannotBeStrippedIsEncodedAnewAndSaidSo() async throws {
    try await add("tagged.heic", tags: Self.exif)
    let outcome = try await delivery.salon.run(
      "export", "G", "\(delivery.home["out"])", "--no-metadata")
    #expect(outcome.status == 0 && outcome.errors.contains("encoded anew"))
    #expect(
      try await delivery.tags(of: delivery.home["out/001 a.jpg"]).keys.filter {
        $0.hasPrefix("EXIF")
      } == [])
  }

  @Test(arguments: [
    ("tagged.jpg", "--xmp", "jpg"), ("tagged.png", "--xmp", "png"),
    ("tagged.webp", "--xmp", "webp"),
    ("tagged.heic", "--xmp", "xmp"), ("tagged.heic", "--encode=jpeg", "jpg"),
    ("tagged.jpg", "--encode=webp", "webp"),
    ("tagged.jpg", "--encode=png", "png"),
  ])
  func labelsAreReadByOtherProgramsAsText(fixture: String, option: String, ending: String)
    async throws
  {
    let title = "lang=\"de\" <b>&amp; ]]> Москва"
    try await add(fixture, tags: ["-XMP-dc:Rights=Mine"])
    let own = try await delivery.salon.run("tags").output.split(separator: "\n").map {
      "--untag=" + $0.drop { !$0.isLetter }
    }
    try await delivery.run(
      [
        "edit", "1", "--title", title, "--note", "one\ntwo", "--stars", "2", "--tag", "a & b",
        "--tag", "über",
      ] + own)
    let copy = try await delivery.export("out", option, "--names", "{n}").appending("001.\(ending)")
    let tags = try await delivery.tags(of: copy)
    let read = ["Title", "Description", "Rating", "Subject", "Rights"].map { tags["XMP:" + $0] }
    #expect(read == [title, "one\ntwo", "2", "a & b|über", "Mine"])
    #expect(tags["ExifTool:Warning"] == nil)
  }

  @Test func aNewFileCarriesTheCameraAndOnlyWhatIsAllowedBesides() async throws {
    try await add("tagged.jpg", tags: Self.exif + ["-SerialNumber=4711", "-Orientation#=6"])
    try await delivery.run(["edit", "1", "--note", "secret"])
    let all = try await delivery.tags(
      of: delivery.export("all", "--size", "20").appending("001 a.jpg"))
    #expect(
      all["EXIF:Model"] == "Box" && all["EXIF:GPSLatitude"] == "51.25"
        && all["XMP:Description"] == "secret")
    #expect(all["EXIF:SerialNumber"] == nil && all["EXIF:Orientation"] == nil)
    let some = try await delivery.export("some", "--size", "20", "--no-location", "--no-notes")
      .appending("001 a.jpg")
    #expect(
      try await positions(in: some) == [] && !delivery.text(some).contains("secret")
        && delivery.text(some).contains("Box"))
  }

  @Test func labelsThatAreTooLongForAJPEGLieBesideIt() async throws {
    try await add("tagged.jpg", tags: Self.exif)
    let note = String(repeating: "n", count: 70_000)
    try await delivery.run(["edit", "1", "--note", note])
    let out = try await delivery.export("out", "--size", "20")
    #expect(try await delivery.tags(of: out.appending("001 a.xmp"))["XMP:Description"] == note)
    #expect(try await delivery.size(of: out.appending("001 a.jpg")).contains("20"))
  }

  @Test(
    arguments: ["a.pdf", "a.html"],
    [exif, ["-GPSDestLatitude=51.25"], ["-Comment=51.25"], ["-SerialNumber=51.25"]])
  func aPDFAndAWebPageHoldNothingPersonal(name: String, tags: [String]) async throws {
    try await add("tagged.jpg", tags: ["-all="] + tags)
    let out = try await delivery.export(name)
    if name == "a.pdf" {
      try await Program.succeed("pdfimages", ["-j", "\(out)", "\(delivery.home["got"])"])
    }
    #expect(
      try await positions(
        in: name == "a.pdf" ? delivery.home["got-000.jpg"] : out.appending("pictures/001-large.jpg")
      ) == [])
  }
}
