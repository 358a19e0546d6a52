import Posix
import TestSupport
import Testing

/// Metadata, sidecars, ZIP files, RAW and video, through the commands.
struct EveryPictureTests {
  var salon: SalonCommand
  var home: Scratch { salon.home }

  init() throws {
    salon = try SalonCommand()
  }

  func place(_ fixture: String, as name: String) throws -> String {
    try home.write(name, FileSystem.contents(of: Project.fixture(fixture))).description
  }

  func xmp(_ attributes: String, _ elements: String = "") -> String {
    """
    <x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/"
    xmlns:exif="http://ns.adobe.com/exif/1.0/" \(attributes)>\(elements)</rdf:Description></rdf:RDF></x:xmpmeta>
    """
  }

  func zip(_ folder: String, _ flags: String...) async throws -> String {
    try await Program.succeed(
      "env", ["-C", "\(home[folder])", "zip", "-r"] + flags + ["../\(folder).zip", "."])
    return home["\(folder).zip"].description
  }

  var staged: [FilePath] {
    get throws { try FileSystem.entries(of: salon.library.appending("staging")) }
  }

  @Test func whatIsWrittenInAFileBecomesItsLabelsAndNeverComesBackOverTheUsers() async throws {
    let file = try place("tagged.jpg", as: "DSC_1.jpg")
    try await salon.run("add", "G", file)
    let first = try #require(await salon.pictures("G").first)
    #expect(first.title == "Phare à l’aube" && first.note == "From the pier" && first.stars == 4)
    #expect(
      first.tags == ["harbour", "sea, calm"] && first.taken == "2024-05-17T09:30:00.25+02:00")

    try await salon.run(
      "edit", "1", "--title", "Mine", "--note", "", "--stars", "0", "--untag", "harbour")
    try await salon.run("add", "Other", file)
    try await salon.run("export", "G", "\(home["g.salon"])")
    let elsewhere = try SalonCommand()
    try await elsewhere.run("import", "\(home["g.salon"])")
    for kept in try await salon.pictures("G") + elsewhere.pictures("G") {
      #expect(
        kept.title == "Mine" && kept.note == "" && kept.stars == 0 && kept.tags == ["sea, calm"])
    }
  }

  @Test(arguments: ["a.jpg.xmp", "a.xmp", "a.XMP"])
  func aSidecarGoesBeforeTheFileItself(name: String) async throws {
    let title =
      "<dc:title><rdf:Alt><rdf:li xml:lang=\"x-default\">Later</rdf:li></rdf:Alt></dc:title>"
    let text = xmp(#"xmp:Rating="-1" exif:DateTimeOriginal="2001-02-03T04:05:06-07:00""#, title)
    try home.write("in/\(name)", ("\u{FEFF}\r\n" + text).utf8)
    _ = try place("tagged.jpg", as: "in/a.jpg")
    #expect(try await salon.run("add", "G", "\(home["in"])").output == "Added 1 picture to “G”\n")
    let picture = try #require(await salon.pictures("G").first)
    #expect(
      picture.title == "Later" && picture.note == "From the pier" && picture.stars == 0
        && picture.flag == "reject")
    #expect(picture.taken == "2001-02-03T04:05:06-07:00")
  }

  @Test func addingAFileAgainChangesNoMarkAndLosesNoDate() async throws {
    let keyword = "<dc:subject><rdf:Bag><rdf:li>side</rdf:li></rdf:Bag></dc:subject>"
    try home.write("s/a.xmp", xmp(#"exif:DateTimeOriginal="1975-06-01""#, keyword).utf8)
    try home.write(
      "t/a.jpg.json", #"{"description":"Later","photoTakenTime":{"timestamp":"1700000000"}}"#.utf8)
    let files = try ["s/a.jpg", "t/a.jpg"].map { try place("windows.jpg", as: $0) }
    try await salon.run("add", "G", files[0])
    try await salon.run("edit", "1", "--untag", "side")
    for file in files { try await salon.run("add", "G", file) }
    #expect(
      try await salon.pictures("G").map { "\($0.tags) \($0.taken ?? "")" } == ["[] 1975-06-01"])
  }

  @Test func aTitleThatCameInADocumentIsNotTakenForAnAutomaticOne() async throws {
    try await salon.run("add", "G", place("tagged.jpg", as: "a.jpg"))
    try await salon.run("edit", "1", "--title", "Typed", "--note", "")
    try await salon.run("export", "G", "\(home["g.salon"])")
    let elsewhere = try SalonCommand()
    try await elsewhere.run("import", "\(home["g.salon"])")
    try await elsewhere.run("reread", "--labels")
    #expect(
      try await elsewhere.pictures("G").map { $0.title + "|" + $0.note } == ["Typed|From the pier"])
  }

  @Test func aDecoderThatCannotStartLeavesTheFilesToBeReadLater() async throws {
    let library = Project.root.appending("Tests/ReliabilityTests/Fixtures/library-4-with-metadata")
    try FileSystem.makeDirectories(salon.library.parent)
    try await Program.succeed("cp", ["-r", "\(library)", "\(salon.library)"])
    try await Program.succeed("cp", ["\(Project.program("salon"))", "\(home["salon"])"])
    try await Program.succeed("ln", ["-s", "/bin/false", "\(home["salon-decoder"])"])
    let broken = try await Program("\(home["salon"])", ["reread"], environment: salon.environment)
      .finish()
    #expect(broken.status == 1 && broken.output.contains("Read 0 files"))
    #expect(try await salon.run("reread").output.contains("Read 5 files"))
  }

  @Test func aZipFromWindowsKeepsItsNames() async throws {
    try home.write("old/Xbc.png", Pictures.png(1))
    try home.write("old/other.json", [UInt8](repeating: 32, count: 17 << 20))
    let bytes = try await FileSystem.contents(of: FilePath(zip("old")))
    let archive = try home.write(
      "old.zip", bytes.replacing("Xbc.png".utf8, with: [0x8E] + "bc.png".utf8))
    #expect(try await salon.run("add", "G", "\(archive)").status == 0)
    #expect(try await salon.titles("G") == ["Äbc"])
  }

  @Test func aBrokenSidecarIsNamedAndItsPictureAdded() async throws {
    try home.write("a.xmp", xmp("", "<open>").utf8)
    let outcome = try await salon.run("add", "G", place("tagged.jpg", as: "a.jpg"))
    #expect(
      outcome.status == 0
        && outcome.errors.contains("Its sidecar “a.xmp” was not read. It holds no valid XMP."))
    #expect(try await salon.titles("G") == ["Phare à l’aube"])
  }

  @Test mutating func picturesAreSortedByTheInstant() async throws {
    salon.environment["TZ"] = "CET-1"
    let times = [
      "2024-06-01T15:02:00-04:00", "2024-06-01T21:01:00.5+02:00", "2024-06-01T21:01:00.25+02:00",
      "2024-06-01T20:01:30", "2024",
    ]
    for (index, time) in times.enumerated() {
      try home.write("in/\(index).png", Pictures.png(UInt32(index)))
      try home.write("in/\(index).xmp", xmp("exif:DateTimeOriginal=\"\(time)\"").utf8)
    }
    try await salon.run("add", "G", "\(home["in"])")
    try await salon.run("sort", "G", "--by", "taken")
    #expect(try await salon.titles("G") == ["4", "2", "1", "3", "0"])
    #expect(try await salon.run("find", "taken:2024").output.split(separator: "\n").count == 5)
  }

  @Test mutating func aZipIsTakenLikeAFolderWithTakeoutsCaptions() async throws {
    salon.environment["LANG"] = "C"
    let long = "A long name that Google has to cut short here"
    let sidecars = [
      "Trip/2.png": "Trip/2.png.json", "Trip/2(1).png": "Trip/2.png.supplemental-metadata(1).json",
      "Trip/10 é.png": "Trip/10 é.png.supplemental-metadata.json", "\(long).png": "\(long)..json",
    ]
    for (index, (picture, sidecar)) in sidecars.sorted(by: <).enumerated() {
      try home.write("Takeout/\(picture)", Pictures.png(UInt32(index)))
      let json =
        #"{"title":"x","description":"Caption \#(index)","photoTakenTime":{"timestamp":"1709251199"}}"#
      try home.write("Takeout/\(sidecar)", json.utf8)
    }
    try home.write("Takeout/Trip/2-edited.png", Pictures.png(9))
    try home.write("Takeout/__MACOSX/Trip/a.png", Pictures.png(8))
    try home.write("Takeout/notes.txt", "text".utf8)
    let archive = try await zip("Takeout")

    let outcome = try await salon.run("add", "Zip", archive)
    #expect(outcome.status == 0 && outcome.output.contains("passed over 1 other file"))
    try await salon.run("add", "Folder", "\(home["Takeout"])")
    let (zipped, loose) = try await (salon.pictures("Zip"), salon.pictures("Folder"))
    #expect(zipped.map { $0.title + $0.note } == loose.map { $0.title + $0.note })
    #expect(
      Set(zipped.map { "\($0.title): \($0.note)" }) == [
        "\(long): Caption 0", "10 é: Caption 1", "2(1): Caption 2", "2: Caption 3",
        "2-edited: Caption 3",
      ])
    #expect(zipped.allSatisfy { $0.taken == "2024-02-29T23:59:59+00:00" })

    try await salon.run("import", archive)
    #expect(try await salon.pictures("Takeout/Trip").count == 4)
    #expect(try staged.isEmpty)
  }

  @Test func aBadZipIsRefusedByItsCauseAndLeavesNothing() async throws {
    try home.write("locked/a.png", Pictures.png(1))
    try home.write("texts/a.txt", "text".utf8)
    try home.write("cut/a.png", Pictures.quarters)
    try home.write("bomb/a.png", Pictures.png(1))
    try await Program.succeed("truncate", ["--size=300M", "\(home["bomb/a.png"])"])
    let cut = try await FileSystem.contents(of: FilePath(zip("cut")))
    let causes = [
      try await zip("locked", "-P", "secret"): "has a password",
      try await zip("texts"): "holds no pictures",
      try home.write("cut.zip", cut.prefix(cut.count / 2)).description: "damaged or incomplete",
      try await zip("bomb", "-1"): "limit of 20 times",
    ]
    for (archive, cause) in causes {
      let outcome = try await salon.run("add", "G", archive)
      #expect(
        outcome.status == 1 && outcome.errors.contains(archive) && outcome.errors.contains(cause),
        "\(outcome.errors)")
    }
    #expect(try staged.isEmpty)
  }

  @Test func otherProgramsThumbnailsAreNoPictures() async throws {
    let clutter = [
      "@eaDir/a.png/SYNOPHOTO_THUMB_M.png", "#recycle/b.png", "@Recycle/c.png",
      "Catalog Previews.lrdata/1/d.png",
      "Photos.photoslibrary/resources/derivatives/e.png", "CaptureOne/Cache/f.png", "MVI_1.THM",
    ]
    for (index, name)
      in (clutter + ["Photos.photoslibrary/originals/one.png", "Thumbnails/two.png"]).enumerated()
    {
      try home.write("nas/\(name)", Pictures.png(UInt32(index)))
    }
    try await salon.run("add", "G", "\(home["nas"])")
    #expect(try await salon.titles("G") == ["one", "two"])
  }

  @Test func rawFilesAndVideosLeaveAsTheyCame() async throws {
    let raw = RawFile().bytes
    try await salon.run("add", "G", "\(home.write("a.NRW", raw))", place("h264.mp4", as: "clip"))
    try await salon.run("add", "Other", "\(home.write("a.dng", raw))")
    let pictures = try await salon.pictures("G")
    #expect(
      pictures.map { "\($0.format ?? "") \($0.kind ?? "") \($0.duration ?? 0)" } == [
        "raw picture 0.0", "mp4 video 2.0",
      ])
    #expect(try await salon.pictures("Other").first?.path == pictures.first?.path)
    #expect(try await salon.run("find", "kind:video").output.contains("Low tide"))

    try await salon.run("export", "G", "\(home["g.salon"])")
    let elsewhere = try SalonCommand()
    try await elsewhere.run("import", "\(home["g.salon"])")
    try await elsewhere.run("export", "G", "\(home["out"])")
    #expect(try FileSystem.contents(of: home["out/001 a.nrw"]) == raw)
    #expect(
      try FileSystem.contents(of: home["out/002 Low tide.mp4"])
        == FileSystem.contents(of: Project.fixture("h264.mp4")))
    for name in ["g.pdf", "g.png"] {
      #expect(try await salon.run("export", "G", "\(home[name])").status == 0)
    }

  }

  @Test func aVideoHasALimitOfItsOwn() async throws {
    let (video, picture) = (
      try place("h264.mp4", as: "a.mp4"), try place("tagged.jpg", as: "a.jpg")
    )
    try await Program.succeed("truncate", ["--size=17G", video, picture])
    let errors = try await salon.run("add", "G", video, picture).errors.replacing(
      "\u{A0}", with: " ")
    #expect(errors.contains("a.mp4: The file is over the limit of 16.0 GiB"))
    #expect(errors.contains("a.jpg: The file is over the limit of 1.0 GiB"))
  }
}
