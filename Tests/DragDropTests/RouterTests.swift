import DragDrop
import TestSupport
import Testing

/// The order of callbacks, under the orders of events that GTK really sends.
@MainActor
struct RouterTests {
  final class Log {
    var calls: [String] = []
  }

  final class Source: DragInteractionDelegate {
    let log: Log
    var count = 1
    var allowsMove = true
    var isRestricted = false
    lazy var interaction = DragInteraction(delegate: self)

    init(_ log: Log) { self.log = log }

    func dragInteraction(_ interaction: DragInteraction, itemsForBeginning session: DragSession)
      -> [DragItem]
    {
      (0..<count).map { index in
        let provider = ItemProvider()
        provider.register("text/uri-list") { Array("file:///\(index)\r\n".utf8) }
        provider.register("image/png") { [1] }
        provider.register("x/secret", visibility: .ownProcess) { [2] }
        return DragItem(itemProvider: provider)
      }
    }

    func dragInteraction(
      _ interaction: DragInteraction, previewForLifting item: DragItem, in session: DragSession
    ) -> DragPreview? {
      DragPreview(frame: Rect(x: 1, y: 2, width: 3, height: 4))
    }

    func dragInteraction(
      _ interaction: DragInteraction, sessionAllowsMoveOperation session: DragSession
    ) -> Bool { allowsMove }
    func dragInteraction(
      _ interaction: DragInteraction, sessionIsRestrictedToDraggingApplication session: DragSession
    ) -> Bool { isRestricted }
    func dragInteraction(_ interaction: DragInteraction, sessionWillBegin session: DragSession) {
      log.calls.append("begin")
    }
    func dragInteraction(
      _ interaction: DragInteraction, session: DragSession, didEndWith operation: DropOperation
    ) {
      log.calls.append("ended \(operation)")
    }
  }

  final class Target: DropInteractionDelegate {
    let log: Log
    let name: String
    var operation = DropOperation.move
    var canHandle = true
    var onPerform: (DropSession) -> Void = { _ in }
    lazy var interaction = DropInteraction(delegate: self)

    init(_ log: Log, _ name: String) {
      self.log = log
      self.name = name
    }

    func dropInteraction(_ interaction: DropInteraction, canHandle session: DropSession) -> Bool {
      canHandle
    }
    func dropInteraction(_ interaction: DropInteraction, sessionDidEnter session: DropSession) {
      log.calls.append("\(name) enter")
    }
    func dropInteraction(_ interaction: DropInteraction, sessionDidUpdate session: DropSession)
      -> DropProposal
    { DropProposal(operation) }
    func dropInteraction(_ interaction: DropInteraction, sessionDidExit session: DropSession) {
      log.calls.append("\(name) exit")
    }
    func dropInteraction(_ interaction: DropInteraction, concludeDrop session: DropSession) {
      log.calls.append("\(name) conclude")
    }
    func dropInteraction(_ interaction: DropInteraction, sessionDidEnd session: DropSession) {
      log.calls.append("\(name) end")
    }
    func dropInteraction(_ interaction: DropInteraction, performDrop session: DropSession) {
      log.calls.append("\(name) perform")
      onPerform(session)
    }
  }

  final class Animator: DragAnimator {
    var landings: [Landing] = []
    var done: (@MainActor () -> Void)?

    func update(_ session: DragSession, proposal: DropProposal) {}
    func land(
      _ session: DragSession, on landings: [Landing], then done: @escaping @MainActor () -> Void
    ) {
      self.landings = landings
      self.done = done
    }
  }

  let log = Log()
  let router = DragDropRouter(clock: ManualClock())
  let source: Source
  let a: Target
  let b: Target
  let point = Point(x: 0, y: 0)

  init() {
    source = Source(log)
    a = Target(log, "a")
    b = Target(log, "b")
  }

  func begin() throws -> (drag: DragSession, drop: DropSession) {
    let drag = try #require(router.prepareDrag(from: source.interaction, at: point))
    router.begin(drag)
    return (drag, try #require(drag.dropSession))
  }

  @Test func preparingHasNoEffectAndNoItemsMeansNoDrag() {
    #expect(router.prepareDrag(from: source.interaction, at: point) != nil)
    source.count = 0
    #expect(router.prepareDrag(from: source.interaction, at: point) == nil)
    #expect(log.calls.isEmpty && router.activeDrag == nil)
  }

  @Test func aLocalDropEndsOnceThoughTheEndComesInsideFinishAndTheLeaveComesLate() throws {
    let (drag, drop) = try begin()
    router.update(drop, over: a.interaction, at: point)
    router.update(drop, over: b.interaction, at: point)
    var finishes: [Bool] = []
    router.perform(drop, on: b.interaction, at: point) {
      finishes.append($0)
      router.end(drag, with: .copy)
    }
    router.exit(drop, from: b.interaction)
    #expect(finishes == [true])
    #expect(
      log.calls == [
        "begin", "a enter", "a exit", "b enter", "b perform", "b conclude", "a end", "b end",
        "ended move",
      ])
  }

  @Test func aCancelledDragRefusesTheDropThatStillFollows() throws {
    let (drag, drop) = try begin()
    router.update(drop, over: a.interaction, at: point)
    router.end(drag, with: .cancel)
    router.exit(drop, from: a.interaction)
    var finishes: [Bool] = []
    router.perform(drop, on: a.interaction, at: point) { finishes.append($0) }
    #expect(finishes == [false])
    #expect(log.calls == ["begin", "a enter", "a exit", "a end", "ended cancel"])
  }

  @Test(arguments: [DropOperation.cancel, .forbidden])
  func aRefusalAtTheLastMomentNeverReachesPerform(operation: DropOperation) throws {
    let (_, drop) = try begin()
    #expect(router.update(drop, over: a.interaction, at: point) == .move)
    a.operation = operation
    router.perform(drop, on: a.interaction, at: point) { #expect(!$0) }
    #expect(log.calls == ["begin", "a enter", "a exit", "a end", "ended \(operation)"])
  }

  @Test func aMoveThatIsNotAllowedIsCancelledNotCopied() throws {
    source.allowsMove = false
    #expect(router.update(try begin().drop, over: a.interaction, at: point) == .cancel)
    #expect(
      router.update(DropSession(offer: ItemProvider()), over: b.interaction, at: point) == .cancel)
  }

  @Test func aDestinationThatCannotHandleHearsNothing() throws {
    a.canHandle = false
    let (_, drop) = try begin()
    router.update(drop, over: a.interaction, at: point)
    router.perform(drop, on: a.interaction, at: point) { #expect(!$0) }
    #expect(log.calls == ["begin", "ended cancel"])
  }

  @Test func endCallbacksWaitForTheLandingOrTheNextDrag() throws {
    let animator = Animator()
    router.animator = animator
    let (drag, drop) = try begin()
    router.update(drop, over: a.interaction, at: point)
    router.end(drag, with: .cancel)
    #expect(animator.landings.map { $0.frame() } == [Rect(x: 1, y: 2, width: 3, height: 4)])
    #expect(log.calls.last == "a exit")
    _ = try begin()
    animator.done?()
    #expect(log.calls.suffix(3) == ["a end", "ended cancel", "begin"])
  }

  @Test func anOutsideDropIsFinishedOnceItHasBeenRead() async throws {
    let offer = ItemProvider()
    offer.register("text/plain") { [7] }
    let drop = DropSession(offer: offer)
    a.operation = .copy
    a.onPerform = { [log] session in
      session.loadOffer { log.calls.append("read \($0.registeredTypes)") }
    }
    #expect(!drop.loadOffer { _ in Issue.record("read before the drop") })
    router.perform(drop, on: a.interaction, at: point) { [log] in log.calls.append("finish \($0)") }
    router.end(drop)
    try await eventually("the finish") { log.calls.last == "finish true" }
    #expect(
      log.calls == [
        "a enter", "a perform", "a conclude", "a end", "read [\"text/plain\"]", "finish true",
      ])
  }

  @Test func otherApplicationsAreOfferedOnePayloadAFormat() async throws {
    #expect(try begin().drag.makeOffer().registeredTypes == ["text/uri-list", "image/png"])
    source.count = 6
    let (drag, _) = try begin()
    #expect(drag.stack.count == 4)
    #expect(drag.makeOffer().registeredTypes == ["text/uri-list"])
    #expect(
      try await drag.makeOffer().loadData("text/uri-list")
        == (0..<6).flatMap { "file:///\($0)\r\n".utf8 })
    source.isRestricted = true
    #expect(try begin().drag.makeOffer().registeredTypes.isEmpty)
  }

  @Test(arguments: 0..<40)
  func anyOrderOfEventsKeepsTheGuarantees(seed: Int) throws {
    var random = Seeded(seed)
    let (drag, drop) = try begin()
    for _ in 0..<12 {
      let target = random.pick([a, b])
      target.operation = random.pick([.move, .copy, .cancel, .forbidden])
      switch random.below(8) {
      case 0: router.end(drag, with: .cancel)
      case 1:
        router.perform(drop, on: target.interaction, at: point) { _ in router.end(drag, with: .copy)
        }
      case 2, 3: router.exit(drop, from: target.interaction)
      default: router.update(drop, over: target.interaction, at: point)
      }
    }
    router.end(drag, with: .cancel)
    #expect(
      log.calls.filter { $0.hasPrefix("ended") }.count == 1
        && log.calls.last?.hasPrefix("ended") == true)
    for name in ["a", "b"] {
      let story = log.calls.filter { $0.hasPrefix("\(name) ") }.map { $0.dropFirst(2) + " " }
        .joined()
      #expect(
        story.isEmpty
          || story.wholeMatch(of: /(enter exit )*(enter perform conclude )?end\s/) != nil,
        "\(story)")
    }
  }
}
