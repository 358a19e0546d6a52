import Dispatch
import DragDrop
import FlowLayout
import FoundationEssentials
import GalleryModel
import GalleryStore
import Importing
import Localization
import Observation
import Posix

/// The user's choices for one library, saved beside it soon after each change. They are not in
/// GSettings, since they belong to a library and travel with its folder.
@MainActor @Observable
package final class Preferences {
  /// Every field is optional, so that a file from any version can be read.
  private struct Saved: Codable, Equatable {
    var arrangement: String?
    var cellSize: Double?
    var cadence: String?
    var showsCaptions: Bool?
    var showsNumbers: Bool?
    var showsFilmstrip: Bool?
    var showsSlideCaptions: Bool?
    var slidesAdvance: Bool?
    var slideSeconds: Int?
    var slidesLoop: Bool?
    var collapsedGalleries: [Int64]?
    var window: WindowState?
    var exports: ExportMemory?
    var isAnalysisPaused: Bool?
    var hasOfferedModel: Bool?
    var boards: [Int64: BoardChoice.Memory]?
    var snapsOnBoards: Bool?
    var references: [ReferenceState]?
    /// A URI.
    var backupFolder: String?
  }

  package static let cellSizes: ClosedRange<Double> = 80...560
  /// The seconds that can be chosen for a slide.
  package static let paces: [Int] = [2, 4, 8, 15, 30, 60, 120, 300]

  private let path: FilePath
  private let countdown: Countdown
  private let writer: DispatchQueue = DispatchQueue(label: "salon.preferences")
  @ObservationIgnored private var written: Saved
  private var saved: Saved {
    didSet {
      guard saved != oldValue else { return }
      countdown.start(.milliseconds(400)) { [weak self] in self?.write() }
    }
  }

  init(path: FilePath, clock: any DragClock) {
    self.path = path
    countdown = Countdown(clock: clock)
    let found = Self.read(path)
    written = found
    saved = found
  }

  package var arrangement: FlowStyle.Arrangement {
    get {
      [.equalWidth, .spreads].first { $0.rawValue == saved.arrangement } ?? .justified
    }
    set { saved.arrangement = newValue.rawValue }
  }

  package var cellSize: Double {
    get { Self.allowedCellSize(near: saved.cellSize ?? 200) }
    set { saved.cellSize = Self.allowedCellSize(near: newValue) }
  }

  package var cadence: ReorderingCadence {
    get { saved.cadence.flatMap(ReorderingCadence.init) ?? .immediate }
    set { saved.cadence = newValue.rawValue }
  }

  package var showsCaptions: Bool {
    get { saved.showsCaptions ?? false }
    set { saved.showsCaptions = newValue }
  }

  package var showsNumbers: Bool {
    get { saved.showsNumbers ?? false }
    set { saved.showsNumbers = newValue }
  }

  package var showsFilmstrip: Bool {
    get { saved.showsFilmstrip ?? true }
    set { saved.showsFilmstrip = newValue }
  }

  package var showsSlideCaptions: Bool {
    get { saved.showsSlideCaptions ?? true }
    set { saved.showsSlideCaptions = newValue }
  }

  /// Whether a presentation goes on by itself.
  package var slidesAdvance: Bool {
    get { saved.slidesAdvance ?? false }
    set { saved.slidesAdvance = newValue }
  }

  package var slideSeconds: Int {
    get { Self.paces.first { $0 == saved.slideSeconds } ?? 4 }
    set { saved.slideSeconds = newValue }
  }

  package var slidesLoop: Bool {
    get { saved.slidesLoop ?? false }
    set { saved.slidesLoop = newValue }
  }

  /// The galleries whose children the sidebar hides.
  var collapsedGalleries: Set<GalleryID> {
    get { Set((saved.collapsedGalleries ?? []).map(GalleryID.init)) }
    set { saved.collapsedGalleries = newValue.map(\.rawValue).sorted() }
  }

  package var window: WindowState {
    get { saved.window ?? WindowState() }
    set { saved.window = newValue }
  }

  var exports: ExportMemory {
    get { saved.exports ?? ExportMemory() }
    set { saved.exports = newValue }
  }

  var isAnalysisPaused: Bool {
    get { saved.isAnalysisPaused ?? false }
    set { saved.isAnalysisPaused = newValue }
  }

  /// Whether the search field has made its one offer of the model.
  var hasOfferedModel: Bool {
    get { saved.hasOfferedModel ?? false }
    set { saved.hasOfferedModel = newValue }
  }

  var boards: [GalleryID: BoardChoice.Memory] {
    get { Dictionary(uniqueKeysWithValues: (saved.boards ?? [:]).map { (GalleryID($0), $1) }) }
    set { saved.boards = Dictionary(uniqueKeysWithValues: newValue.map { ($0.rawValue, $1) }) }
  }

  package var snapsOnBoards: Bool {
    get { saved.snapsOnBoards ?? true }
    set { saved.snapsOnBoards = newValue }
  }

  /// The reference windows that come back at the next start.
  package var references: [ReferenceState] {
    get { saved.references ?? [] }
    set { saved.references = newValue }
  }

  /// Where the last backup was made.
  package var backupFolder: FilePath? {
    get { saved.backupFolder.flatMap(FileURI.path(of:)) }
    set { saved.backupFolder = newValue?.uri }
  }

  /// Returns once every change is in the file.
  func flush() async {
    write()
    await withCheckedContinuation { continuation in writer.async { continuation.resume() } }
  }

  private static func allowedCellSize(near size: Double) -> Double {
    min(max(size, cellSizes.lowerBound), cellSizes.upperBound)
  }

  private static func read(_ path: FilePath) -> Saved {
    guard FileSystem.exists(path) else { return Saved() }
    do {
      return try JSONDecoder().decode(Saved.self, from: Data(FileSystem.contents(of: path)))
    } catch {
      Console.warn(
        tr("The default preferences are used, because \(path) cannot be read."), because: error)
      return Saved()
    }
  }

  private func write() {
    countdown.cancel()
    guard saved != written else { return }
    written = saved
    writer.async { [saved, path] in
      do {
        // If the library's folder has been moved away, writing would create it again.
        guard FileSystem.exists(path.parent) else { throw LibraryError.missing(path.parent) }
        try FileSystem.replaceContents(of: path, with: Array(JSONEncoder().encode(saved)))
      } catch {
        Console.warn(tr("The preferences were not saved."), because: error)
      }
    }
  }
}
