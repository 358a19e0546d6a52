import Foundation
import TestSupport
import Testing

/// Input that meets a window which has stalled. The faults are races, hence the rounds.
@MainActor
struct BusyWindowTests {
  let desktop: Desktop

  init() async throws { desktop = try await Desktop.showing("AB") }

  @Test func aPressThatWasQueuedForAClosedMenuDoesNoHarm() async throws {
    let place = try await desktop.center("A")
    for closing in ["key Escape", "click 1", "key Escape", "click 1"] {
      try await desktop.move(to: place)
      try await send("click 3")
      try await desktop.waitForMenu()
      try await send("sleep 0.3 mousemove_relative 40 25 sleep 0.3")
      try await whileStalled("\(closing) mousemove_relative 5 2 mousedown 1")
      try await send("sleep 0.5 mousemove_relative 9 9 sleep 0.1 mouseup 1")
    }
    try await desktop.drag(from: place, to: Desktop.emptySpace)
    try await desktop.expect("BA")
    try await desktop.quitSalon()
  }

  @Test func aToastThatIsDismissedAsItArrivesDoesNoHarm() async throws {
    try await desktop.click(desktop.center("A"))
    for delay in [0.05, 0.1, 0.15] {
      try await send("key ctrl+s sleep \(delay) key Escape sleep 0.03")
      try await whileStalled("sleep 0.5")
      try await send("sleep 0.9")
    }
    try await desktop.display.press("alt+End")
    try await desktop.quitSalon()
  }

  private func send(_ script: String) async throws {
    try await Program.succeed(
      "xdotool", script.split(separator: " ").map(String.init),
      environment: desktop.salon.environment)
  }

  private func whileStalled(_ script: String) async throws {
    let stall = desktop.stall(milliseconds: 3000)
    defer { stall.cancel() }
    try await send(script)
  }
}
