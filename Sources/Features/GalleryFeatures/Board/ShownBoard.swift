import Boards
import DragDrop
import GalleryModel
import Observation
import Scheduling

/// The board that one window shows in its grid's place, as it looks at this moment.
@MainActor @Observable
package final class ShownBoard: GridStandIn {
  /// What a gesture shows until it ends.
  package struct Gesture {
    var change: BoardChange = [:]
    /// Whether a handle is being dragged.
    package var isResizing: Bool = false
    package var isMoving: Bool { !change.isEmpty && !isResizing }
    /// The lines that the moving items have snapped to.
    package var guides: [Rect] = []
    /// What a drag has carried off the board.
    package var lifted: Set<BoardKey> = []
    /// The frame that a drop would go into.
    package var target: SectionID?
    /// Where the pictures of a drop would land.
    package var landing: Rect?
  }

  /// A picture is never drawn longer than this, which renderers cannot follow.
  private static let longestPicture: Double = 500_000
  /// Zooming out stops when all of the board is this small.
  private static let smallestBoard: Double = 60

  /// Nil while the grid is shown.
  package private(set) var board: Board?
  /// Without the gesture. Nil until the board has been read.
  package private(set) var restingScene: BoardScene?
  package var gesture: Gesture = Gesture()
  /// Where the drops lie that are still being read.
  package private(set) var placeholders: [SlotID: Rect] = [:]

  /// Called before the window goes to another board, or to the grid.
  @ObservationIgnored var willLeave: @MainActor () -> Void = {}

  private let choice: BoardChoice
  private let camera: BoardCamera
  private let navigation: Navigation
  private let viewport: GridViewport
  private let cache: BoardCache
  /// Whether the camera is still that of the last board.
  @ObservationIgnored private var isUnaimed: Bool = true
  @ObservationIgnored private var reactions: [Reaction] = []

  init(
    choice: BoardChoice, camera: BoardCamera, navigation: Navigation, viewport: GridViewport,
    cache: BoardCache
  ) {
    self.choice = choice
    self.camera = camera
    self.navigation = navigation
    self.viewport = viewport
    self.cache = cache
    reactions = [
      Reaction { [weak self] in self?.followChoice() },
      Reaction { [weak self] in self?.followContent() },
    ]
  }

  /// With the gesture.
  package var scene: BoardScene {
    let resting = restingScene ?? BoardScene()
    return gesture.change.isEmpty ? resting : resting.moving(gesture.change)
  }

  var isStandingIn: Bool { choice.isShown }

  /// How the window's grid would lay the pictures out.
  var start: BoardStart { BoardStart(style: viewport.boardStyle, width: camera.bounds.width) }

  /// The camera as it should be remembered. Nil until it has been aimed.
  package var aimedCamera: Camera? { restingScene == nil ? nil : camera.value }

  /// A reference window that shows the whole board goes on doing so.
  package func resizeView(to bounds: Rect) {
    let seen = camera.seenRect
    camera.bounds = bounds
    guard !choice.isRemembered, bounds.width > 0, bounds.height > 0,
      let extent = restingScene?.extent,
      seen.contains(Point(x: extent.x, y: extent.y)),
      seen.contains(Point(x: extent.maxX, y: extent.maxY))
    else { return }
    camera.jump(to: Camera(fitting: extent, in: bounds))
  }

  func frameInView(of slot: SlotID) -> Rect? {
    let rect = slot.picture.flatMap { scene[.picture($0)]?.bounds } ?? frame(of: slot.section)?.rect
    guard let seen = rect.map(camera.viewRect), seen.intersects(camera.bounds) else { return nil }
    return slot.section == nil ? seen : Rect(x: seen.x, y: seen.y, width: seen.width, height: 0)
  }

  func reveal(_ id: PictureID) {
    whenCurrent { [self] in
      if let item = scene[.picture(id)] { camera.reveal(item.bounds) }
    }
  }

  func frame(of section: SectionID?) -> BoardScene.Frame? {
    scene.frames.first { $0.section.id == section }
  }

  /// Calls `done` once the scene holds all that the feed has brought.
  func whenCurrent(_ done: @escaping @MainActor () -> Void) {
    followChoice()
    board?.whenCurrent { [weak self] in
      self?.followContent()
      done()
    }
  }

  /// Takes up a change of the board at once, and not only before the next event.
  func followContent() {
    guard let board, let content = board.content, board.gallery == choice.gallery,
      navigation.contents.isLoaded
    else { return }
    let shown = Set(navigation.contents.slots.slots.pictures)
    let scene = BoardScene(content, isShown: shown.contains)
    if isUnaimed { camera.jump(to: firstCamera(on: board, scene: scene)) }
    isUnaimed = false
    restingScene = scene
    let longest =
      scene.items.lazy.map { max($0.box.rect.width, $0.box.rect.height) }.max() ?? scene.unit
    let whole = scene.extent.map { max($0.width, $0.height) } ?? scene.unit
    let closest = Self.longestPicture / longest
    camera.zooms = min(Self.smallestBoard / whole, 0.5 * closest)...closest
  }

  /// Shows a placeholder for a drop, until its pictures have their own.
  func hold(_ drop: PendingDrop, at rect: Rect) {
    let id = drop.placeholder.id
    placeholders[id] = rect
    drop.didEnd = { [weak self] in self?.whenCurrent { self?.placeholders[id] = nil } }
  }

  func rememberCamera() {
    if let board, !isUnaimed { choice.remember(camera.value, of: board.gallery) }
  }

  private func followChoice() {
    let gallery = camera.bounds.width > 0 ? choice.gallery : nil
    guard gallery != board?.gallery else { return }
    willLeave()
    rememberCamera()
    restingScene = nil
    isUnaimed = true
    gesture = Gesture()
    placeholders = [:]
    board = gallery.map {
      cache.board(of: $0, isSmart: navigation.source.smartGallery != nil, start: start)
    }
  }

  /// A board that lies as the grid does opens on the same pictures in the same places.
  private func firstCamera(on board: Board, scene: BoardScene) -> Camera {
    let view = camera.bounds
    let asGrid = Camera(
      center: view.center + Point(x: 0, y: viewport.scrollOffset(of: board.gallery)), zoom: 1)
    let remembered = choice.camera(of: board.gallery)
    let wanted =
      board.followsGrid && (choice.isRemembered || remembered == nil) ? asGrid : remembered
    if let wanted, scene.items.isEmpty || !scene.items(touching: wanted.seenRect(in: view)).isEmpty
    {
      return wanted
    }
    return scene.extent.map { Camera(fitting: $0, in: view) } ?? asGrid
  }
}
