import TestSupport
import Testing

/// What an installed Salon must find beside itself.
@MainActor
struct InstalledTests {
  @Test func everyCodecIsFound() async throws {
    let salon = try SalonCommand()
    let source = try salon.home.write("a.png", Pictures.quarters)
    var files = [
      source,
      try salon.home.write(
        "a.svg",
        #"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="5"/></svg>"#.utf8),
    ]
    for fileExtension in ["jpg", "gif", "webp", "avif", "heic", "jxl", "tif", "bmp"] {
      files.append(try await Pictures.vips("copy", source, salon.home["a.\(fileExtension)"]))
    }
    let outcome = try await salon.start(["add", "G"] + files.map(\.description)).finish()
    #expect(outcome.output == "Added 10 pictures to “G”\n", "\(outcome.errors)")
  }

  @Test func theIconIsFound() async throws {
    let desktop = try await Desktop.showing("")
    try await desktop.click(desktop.locate("Main Menu"))
    try await desktop.waitForMenu()
    // Round to the last item, which is About.
    try await desktop.wait(for: "the focus on an item") {
      try await desktop.display.press("Up")
      try await Task.sleep(for: .milliseconds(300))
      return try desktop.controls().contains { $0.isFocused && $0.role == "menu item" }
    }
    try await desktop.display.press("Return")
    // The orange and the green of the icon's pictures.
    try await desktop.see("the icon") {
      $0.boxes(of: [0xE66100, 0x26A269], in: Desktop.salonFrame).count == 2
    }
    try await desktop.record("about")
    try await desktop.quitSalon()
  }
}
