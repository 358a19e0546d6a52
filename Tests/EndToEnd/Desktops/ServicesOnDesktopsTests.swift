import DragDrop
import Posix
import TestSupport
import Testing

@MainActor
@Suite(.enabled(if: !Backend.desktops.isEmpty, "run make test-desktops"))
struct ServicesOnDesktopsTests {
  /// Each key, and a part of what Orca must say to it.
  static let job: [(key: String, speech: String)] = [
    ("End", "3 of 3"), ("Home", "1 of 3"), ("4", "4 stars"), ("space", "Lifted “A”"),
    ("Right", "Position 2 of 3"),
    ("space", "Dropped “A”"), ("ctrl+z", "Undone"), ("b", "put on the shelf"),
    ("Delete", "to the trash"),
    ("Return", "B"), ("Right", "C"), ("m", "Mirrored view on"), ("r", "Cropping"),
    ("Escape", "escape"),
    ("Escape", "2 of 2"), ("ctrl+f", "Search"), ("z", "0 results"), ("Escape", "C"), ("Home", "B"),
    ("F5", "B"), ("space", "C"), ("space", "End"), ("Escape", "C"), ("w", "Board"), ("Home", "B"),
    ("alt+Right", "Moved"),
    ("ctrl+l", "Add from Address"), ("Escape", "Board"), ("ctrl+e", "Export"),
    ("Tab", "Save as Preset"), ("Tab", "Mood Board"),
  ]

  @Test func orcaSpeaksEveryStepOfAJob() async throws {
    let desktop = try await Desktop()
    try await desktop.add("ABC")
    // Orca writes its log line by line only to a terminal.
    let orca = try desktop.launch("script", ["-qfc", "orca --debug-file=/dev/tty", "/dev/null"])
    var heard = 0
    func hear(_ words: String, after key: String) async throws {
      var speech: [Substring] = []
      try await desktop.wait(for: "Orca say “\(words)” after \(key), but \(speech)") {
        speech = try orca.output().matches(of: /SPEECH OUTPUT: '([^']*)/).dropFirst(heard).map(\.1)
        return speech.contains {
          words.count == 1 ? $0.prefix { $0.isLetter } == words : $0.contains(words)
        }
      }
      try await Task.sleep(for: .milliseconds(500))
      heard = try orca.output().ranges(of: "SPEECH OUTPUT: '").count
    }
    try await hear("Screen reader on", after: "its start")
    try await desktop.openSalon()
    try await desktop.expect("ABC")
    for (key, speech) in Self.job {
      try await desktop.display.press(key)
      try await hear(speech, after: key)
    }
    try await desktop.quitSalon()
  }

  @Test(arguments: Backend.desktops.filter { $0 == .gnome })
  func theShellStartsTheProviderAndShowsItsResult(backend: Backend) async throws {
    let desktop = try await Desktop(backend) { salon in
      let share = try FileSystem.realPath(of: Project.program("../share"))
      let template = Project.root.appending("Data/desktop/app.salon.Gallery.SearchProvider.service")
      let service = String(decoding: try FileSystem.contents(of: template), as: UTF8.self)
      try salon.home.write(
        ".local/share/dbus-1/services/\(template.name)",
        service.replacing("@PREFIX@/bin/salon", with: "\(Project.program("salon"))").utf8)
      salon.environment["XDG_DATA_DIRS"] = "\(share):\(salon.home[".local/share"]):/usr/share"
      // The Shell passes over a desktop file whose program it cannot find.
      salon.environment["PATH"] = "\(Project.program("salon").parent):/usr/bin"
    }
    try await desktop.add("ABC")
    try await desktop.salon.run("edit", "2", "--tag", "zanzibar")
    try await #require(desktop.display as? GnomeDisplay).openSearchResult(named: "B", for: "zanzib")
    try await desktop.display.place("Salon$", at: Desktop.salonFrame)
    try await desktop.expectSelected("B")
    try await desktop.display.press("ctrl+q")
  }
}
