import Posix
import TestSupport
import Testing

struct ExportedFilesTests {
  let delivery: Delivery
  var salon: SalonCommand { delivery.salon }

  init() throws { delivery = try Delivery() }

  @Test(arguments: [("jpeg", "jpg"), ("png", "png"), ("webp", "webp")])
  func theLongEdgeIsExactAndNothingIsEnlarged(codec: String, ending: String) async throws {
    try await delivery.add([(300, 200), (101, 307), (60, 40)])
    let out = try await delivery.export("out", "--size", "120", "--encode", codec)
    var sizes: [String] = []
    for number in 1...3 {
      sizes.append(try await delivery.size(of: out.appending("00\(number) P\(number).\(ending)")))
    }
    #expect(sizes == ["120x80", "39x120", "60x40"])
  }

  @Test func aWideGamutPhotoIsConvertedAndAnAnimationKeepsItsFrames() async throws {
    try await delivery.run([
      "add", "G", "\(Project.fixture("adobe-rgb.jpg"))", "\(Project.fixture("turned.mp4"))",
    ])
    let strip = try delivery.home.write(
      "strip.png",
      Pictures.png(width: 40, height: 90) { _, y in 0xFF00 << UInt32(y / 30 * 8) | 0xFF })
    try await delivery.run([
      "add", "G",
      "\(await Pictures.vips("copy", strip, delivery.home["moving.gif[page-height=30]"]))"
        .replacing("[page-height=30]", with: ""),
    ])
    let outcome = try await salon.run(
      "export", "G", "\(delivery.home["out"])", "--size", "20", "--no-metadata")
    #expect(
      outcome.status == 0
        && outcome.errors.contains("Videos and very long animations keep their size"))
    let files = try await delivery.files(in: delivery.home["out"])
    #expect(files == ["001 adobe-rgb.jpg", "002 turned.mp4", "003 moving.gif", "pictures.csv"])
    let moving = try await delivery.tags(of: delivery.home["out/003 moving.gif"])
    #expect(moving["GIF:FrameCount"] == "3" && moving["Composite:ImageSize"] == "20 15")
    let stored = try await delivery.pixel(1, 1, of: Project.fixture("adobe-rgb.jpg"))
    let converted = try await delivery.pixel(1, 1, of: delivery.home["out/001 adobe-rgb.jpg"])
    #expect(zip(stored, converted).contains { abs($0 - $1) > 12 })
  }

  @Test func namesFollowAPatternStayApartAndStayInTheirFolder() async throws {
    try await delivery.add([(4, 3), (4, 3), (4, 3)])
    for id in ["1", "2"] { try await delivery.run(["edit", id, "--title", "../Same"]) }
    let out = try await delivery.export("out", "--names", "{title}/{gallery}", "--no-table")
    #expect(try await delivery.files(in: out) == ["P3_G.png", "_Same_G (2).png", "_Same_G.png"])
    let refused = try await salon.run("export", "G", "\(delivery.home["x"])", "--names", "{nr}")
    #expect(refused.status == 2 && refused.errors.contains("“{nr}” is not a field"))
  }

  @Test func aTreeBecomesNumberedFoldersThatCanBeReplaced() async throws {
    try await delivery.add([(4, 3), (4, 3), (4, 3)])
    try await delivery.run(["section", "G", "Z/ebra", "--before", "2"])
    try await delivery.run(["section", "G", "Ant", "--before", "3"])
    try await delivery.run(["new", "Empty", "--in", "G"])
    try await delivery.run(["new", "Deep", "--in", "Empty"])
    try await delivery.add([(4, 3)], to: "Deep")
    for _ in 1...2 { try await delivery.export("out", "--nested", "--folders", "--force") }
    #expect(
      try await delivery.files(in: delivery.home["out"])
        == [
          "001 P1.png", "01 Z_ebra/002 P2.png", "02 Ant/003 P3.png", "03 Empty/01 Deep/004 P4.png",
          "pictures.csv",
        ])
    try await delivery.run(["import", "\(delivery.home["out/pictures.csv"])", "--name", "Back"])
    #expect(try await salon.titles("Back") == ["P1", "P2", "P3", "P4"])
    #expect(try await delivery.files(in: delivery.export("own")).count == 4)
  }

  @Test func theTableKeepsItsColumnsAndLeavesOutWhatIsWithheld() async throws {
    try await delivery.add([(4, 3)])
    try await delivery.run([
      "edit", "1", "--note", "secret", "--tag", "=a", "--tag", "b", "--stars", "4", "--flag",
      "pick",
    ])
    let all = try await delivery.text(delivery.export("all").appending("pictures.csv")).replacing(
      "\"", with: "")
    #expect(
      all.hasSuffix(
        "Number,File,Title,Note,Source,Page,Tags,Stars,Flag,Section\r\n1,001 P1.png,P1,secret,,,'=a, b,4,pick,\r\n"
      ))
    let none = try await delivery.export("none", "--no-notes", "--no-metadata")
    #expect(
      try delivery.text(none.appending("pictures.csv")).replacing("\"", with: "").hasSuffix(
        "1,001 P1.png,P1,,,,,,,\r\n"))
  }

  @Test func aWatermarkIsPlainTextInTheLowerCorner() async throws {
    try await delivery.add([(600, 400)])
    let file = try await delivery.export("out", "--watermark", "<b>█████ & █████").appending(
      "001 P1.png")
    #expect(try await delivery.pixel(100, 100, of: file) == [0x20, 0x40, 0x68])
    #expect(try await delivery.pixel(570, 383, of: file).allSatisfy { $0 > 200 })
  }

  @Test func anAdjustedPictureCanGoUntouched() async throws {
    try await delivery.add([(40, 30)])
    try await delivery.run(["edit", "1", "--rotate", "90"])
    #expect(
      try await delivery.size(of: delivery.export("seen", "--size", "20").appending("001 P1.png"))
        == "15x20")
    let untouched = try await delivery.export("untouched", "--unadjusted").appending("001 P1.png")
    #expect(
      try FileSystem.contents(of: untouched) == FileSystem.contents(of: delivery.home["in/P1.png"]))
  }

  @Test(arguments: [
    ("a.salon --no-notes", "--no-notes does not go with the format salon"),
    ("out --cover", "--cover does not go"),
    ("out --size 0", "--size takes a whole number from 1"), ("out --quality 101", "from 1 to 100"),
    ("out --encode gif", "jpeg, png, webp"), ("a.png --encode jpeg", "The extension of “a.png”"),
    ("a.png --background red", "not “red”"), ("a.png --size 20000", "from 200 to 10000"),
    ("out 1 --nested", "IDs"),
  ])
  func wrongOptionsAreNamed(words: String, message: String) async throws {
    let parts = words.split(separator: " ").map(String.init)
    let outcome = try await salon.start(
      ["export", "G", "\(delivery.home[parts[0]])"] + parts.dropFirst()
    ).finish()
    #expect(outcome.status == 2 && outcome.errors.contains(message), "\(outcome.errors)")
  }
}
