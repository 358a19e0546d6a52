import Testing

/// Keys that could take more than the user means.
@MainActor
struct SlipTests {
  @Test func selectingAllAndDeletingTakesOnlyWhatIsShown() async throws {
    let desktop = try await Desktop.showing("ABC")
    try await desktop.click(desktop.center("A"))
    try await desktop.display.press("Return")
    try await desktop.hear("Fit or 100%")
    for key in ["ctrl+a", "Delete", "Escape"] { try await desktop.display.press(key) }
    try await desktop.expect("BC")
    try await desktop.quitSalon()
  }

  @Test func aTitleThatIsDeletedLetterByLetterComesBackWhole() async throws {
    let desktop = try await Desktop.showing("A")
    try await desktop.salon.run("edit", "1", "--title", "Dunes")
    try await desktop.hear("Dunes")
    try await desktop.click(desktop.center("A"))
    try await desktop.display.press("ctrl+i")
    try await desktop.wait(for: "the focus on the title") {
      if try desktop.controls().contains(where: { $0.isFocused && $0.name == "Title" }) {
        return true
      }
      try await desktop.display.press("Tab")
      return false
    }
    try await desktop.display.press("End")
    for _ in 0..<4 { try await desktop.display.press("BackSpace") }
    try await desktop.expectSaved("D")
    try await desktop.display.press("BackSpace")
    try await desktop.expectSaved("Dunes")
    try await desktop.quitSalon()
  }
}
