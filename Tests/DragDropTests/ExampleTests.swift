import DragDrop
import FlowLayout
import Foundation
import TestSupport
import Testing

@MainActor
struct ExampleTests {
  @Test func theExampleReorders() throws {
    let playlist = Playlist(["One", "Two", "Three"])
    let router = DragDropRouter()
    let layout = FlowLayout(
      style: FlowStyle(arrangement: .list, cellSize: 40, spacing: 0, margin: 0))
    let view = CollectionView(slots: playlist.slots, layout: layout, router: router)
    view.dragDelegate = playlist
    view.dropDelegate = playlist
    view.resize(width: 200, height: 400)
    let drag = try #require(router.prepareDrag(from: view.dragInteraction, at: Point(x: 9, y: 20)))
    router.begin(drag)
    router.perform(try #require(drag.dropSession), on: view.dropInteraction, at: Point(x: 9, y: 60))
    { #expect($0) }
    #expect(playlist.songs == ["Two", "One", "Three"])
  }

  @Test func theManualShowsThisVeryExample() throws {
    func text(_ path: String) throws -> String {
      try String(contentsOfFile: Project.root.appending(path).description, encoding: .utf8)
    }
    #expect(try text("docs/drag-and-drop.md").contains(text("Tests/DragDropTests/Example.swift")))
  }
}
