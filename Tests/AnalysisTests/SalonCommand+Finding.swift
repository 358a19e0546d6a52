import Foundation
import Posix
import TestSupport
import Testing

extension SalonCommand {
  /// The pictures get the names as their titles, and IDs in their order.
  func add(_ pictures: [(name: String, bytes: [UInt8])], to gallery: String = "G") async throws {
    try await add(pictures.map { try home.write("in/\($0.name).png", $0.bytes) }, to: gallery)
  }

  func add(_ files: [FilePath], to gallery: String = "G") async throws {
    let outcome = try await start(["add", gallery] + files.map(\.description)).finish()
    try #require(outcome.status == 0, "\(outcome.errors)")
  }

  @discardableResult
  func index() async throws -> String {
    let outcome = try await run("index")
    try #require(outcome.status == 0, "\(outcome.errors)")
    return outcome.output
  }

  func found(_ arguments: [String]) async throws -> [Picture] {
    let outcome = try await start(["find", "--json"] + arguments).finish()
    try #require(outcome.status == 0, "\(outcome.errors)")
    return try JSONDecoder().decode([Picture].self, from: Data(outcome.bytes))
  }

  /// The titles that are found, with spaces between.
  func find(_ arguments: String...) async throws -> String {
    try await found(arguments).map(\.title).joined(separator: " ")
  }
}
