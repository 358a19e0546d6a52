import Foundation

/// `make stress` sets `SALON_STRESS`, which makes the random and exhaustive tests run at full length.
package enum Stress {
  package static let isOn = ProcessInfo.processInfo.environment["SALON_STRESS"] != nil

  package static func scale(_ usual: Int, to full: Int) -> Int { isOn ? full : usual }

  /// Prints a figure for docs/reliability.md.
  package static func report(_ line: String) {
    if isOn { print("Stress: \(line)") }
  }
}
