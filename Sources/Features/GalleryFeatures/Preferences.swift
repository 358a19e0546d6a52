import Dispatch
import DragDrop
import FlowLayout
import FoundationEssentials
import Localization
import Posix

/// How the last window was left. What is nil has its default.
package struct WindowState: Codable, Equatable, Sendable {
  package var width: Int?
  package var height: Int?
  package var isMaximized: Bool?
  package var showsSidebar: Bool?
  package var gallery: Int64?
  package var scrollOffset: Double?

  package init() {}
}

/// The user's choices for one library, saved beside it soon after each change.
@MainActor
package final class Preferences {
  /// Every field is optional, so that a file from any version can be read.
  private struct Saved: Codable, Equatable {
    var arrangement: String?
    var cellSize: Double?
    var cadence: String?
    var showsCaptions: Bool?
    var window: WindowState?
  }

  package static let cellSizes: ClosedRange<Double> = 80...560

  package let didChange: ChangeSignal = ChangeSignal()

  private let path: FilePath
  private let countdown: Countdown
  private let writer: DispatchQueue = DispatchQueue(label: "salon.preferences")
  private var written: Saved
  private var saved: Saved {
    didSet {
      guard saved != oldValue else { return }
      countdown.start(.milliseconds(400)) { [weak self] in self?.write() }
      didChange.send()
    }
  }

  init(path: FilePath, clock: any DragClock) {
    self.path = path
    countdown = Countdown(clock: clock)
    do {
      written =
        FileSystem.exists(path)
        ? try JSONDecoder().decode(Saved.self, from: Data(FileSystem.contents(of: path))) : Saved()
    } catch {
      Console.warn(tr("using the default preferences, because \(path) cannot be read: \(error)"))
      written = Saved()
    }
    saved = written
  }

  package var arrangement: FlowStyle.Arrangement {
    get {
      saved.arrangement == FlowStyle.Arrangement.equalWidth.rawValue ? .equalWidth : .justified
    }
    set { saved.arrangement = newValue.rawValue }
  }

  package var cellSize: Double {
    get { min(max(saved.cellSize ?? 200, Self.cellSizes.lowerBound), Self.cellSizes.upperBound) }
    set { saved.cellSize = newValue }
  }

  package var cadence: ReorderingCadence {
    get { saved.cadence.flatMap(ReorderingCadence.init) ?? .immediate }
    set { saved.cadence = newValue.rawValue }
  }

  package var showsCaptions: Bool {
    get { saved.showsCaptions ?? false }
    set { saved.showsCaptions = newValue }
  }

  package var window: WindowState {
    get { saved.window ?? WindowState() }
    set { saved.window = newValue }
  }

  /// Returns once every change is in the file.
  func flush() async {
    write()
    await withCheckedContinuation { continuation in writer.async { continuation.resume() } }
  }

  private func write() {
    countdown.cancel()
    guard saved != written else { return }
    written = saved
    writer.async { [saved, path] in
      do {
        try FileSystem.replaceContents(of: path, with: Array(JSONEncoder().encode(saved)))
      } catch {
        Console.warn(tr("the preferences were not saved: \(error)"))
      }
    }
  }
}
