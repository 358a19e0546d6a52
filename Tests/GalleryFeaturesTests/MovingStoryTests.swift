import GalleryModel
import GalleryStore
import Posix
import TestSupport
import Testing

@testable import GalleryFeatures

@MainActor
struct MovingStoryTests {
  func drop(_ path: FilePath, in story: Story, answering answers: Bool?...) async throws {
    try await story.drop([path.uri])
    for answer in answers {
      try await eventually("the question") {
        story.library.foreignImports.questions.takeAll().first
      }.answer(answer)
    }
    await story.library.foreignImports.waitUntilDone()
    try await story.flush()
  }

  func galleries(in story: Story) -> [String] {
    story.library.galleries.tree.ordered.map { "\($0.name) \($0.count)" }
  }

  @Test(arguments: [true, false, nil]) func aFolderWithAPasswordNeedsConsent(answer: Bool?)
    async throws
  {
    let story = try await Story()
    let eagle = try EagleLibrary(
      in: story.scratch, index: #""folders":[{"id":"S","name":"Secret","password":"x"}]"#)
    try eagle.add("A", at: 1, in: ["S"])
    try await drop(eagle.path, in: story, answering: answer)
    let made = answer.map { $0 ? ["Art 0", "Secret 1"] : ["Art 0"] } ?? []
    #expect(galleries(in: story) == ["Gallery 1 0"] + made)
    #expect(
      story.notices.flatMap(\.problems).contains { $0.contains("password") } == (answer == false))
    #expect(try await story.saved { try $0.foreignImports.running() }.isEmpty)
  }

  @Test func eachImportIsOneUndoStepAndWhatIsUndoneIsNewAgain() async throws {
    let story = try await Story()
    let eagle = try EagleLibrary(in: story.scratch)
    try eagle.add("A", at: 1)
    try await drop(eagle.path, in: story)
    try eagle.add("B", at: 2)
    for _ in 1...2 {
      try await drop(eagle.path, in: story)
      #expect(try await story.shown() == "BA")
      story.window.history.step(.undo)
      #expect(try await story.shown() == "A")
    }
    story.window.history.step(.undo)
    try await story.flush()
    #expect(galleries(in: story) == ["Gallery 1 0"])
  }

  @Test func anInterruptedImportGoesOnAtTheNextStart() async throws {
    let story = try await Story()
    let eagle = try EagleLibrary(in: story.scratch)
    try eagle.add("A", at: 1)
    _ = try await story.library.writer.run { [path = eagle.path] in
      try $0.foreignImportEdits.begin(path, name: nil)
    }
    let later = try await Story(restarting: story)
    await later.library.foreignImports.waitUntilDone()
    #expect(later.notices.map(\.text) == ["1 picture imported into “Art”."])
  }

  func expectWholeBoardInView(_ story: Story, itemCount: Int) async throws {
    try await story.showBoard()
    let items = story.board.shown.scene.items
    #expect(items.count == itemCount)
    #expect(items.allSatisfy { story.board.camera.seenRect.contains($0.bounds.center) })
  }

  @Test func aBeeRefFileOpensAsABoardThatShowsAllOfIt() async throws {
    let story = try await Story()
    try await story.showBoard()
    let scene = try BeeRefScene(in: story.scratch)
    try scene.add(#"{"filename":"A.png"}"#, picture: Story.picture("A"))
    try scene.add(#"{"filename":"B.png"}"#, picture: Story.picture("B"), x: 9000)
    try await drop(scene.path, in: story)
    #expect(try await story.shown() == "AB" && story.board.choice.isShown)
    try await expectWholeBoardInView(story, itemCount: 2)
  }

  @Test func aFoldersDescriptionIsInViewWhenItsBoardOpens() async throws {
    let story = try await Story()
    let eagle = try EagleLibrary(
      in: story.scratch,
      index: #""folders":[{"id":"F","name":"F","description":"One\nTwo\nThree"}]"#)
    try eagle.add("A", at: 1, in: ["F"])
    try await drop(eagle.path, in: story)
    story.window.navigation.open(try #require(story.library.galleries.tree.ordered.last).id)
    try await expectWholeBoardInView(story, itemCount: 2)
  }

  @Test func aBackupGetsAFolderOfItsOwnAmongOtherFiles() async throws {
    let story = try await Story("AB")
    let disk = try story.scratch.write("disk/other.txt", []).parent
    story.library.backup.start(inChosen: disk.uri)
    await story.library.backup.waitUntilDone()
    let folder = disk.appending("Salon Backup")
    #expect(
      story.library.backup.lastFolder == folder
        && story.notices.last?.text.hasPrefix("The backup holds 2") == true)
    #expect(
      try Connection(to: LibraryLocation(directory: folder)).read { try $0.originals.count() } == 2)
  }
}
