/// Promises one thing in several formats. The formats are known at once; the bytes are made only
/// when someone asks for them.
@MainActor
public final class ItemProvider {
  public typealias Loader = @MainActor () async throws -> [UInt8]

  public enum Visibility: Sendable {
    case everyone
    case ownProcess
  }

  private static let loadsAtOnce: Int = 8

  /// Thrown for a format that the provider does not have.
  public struct UnavailableType: Error, CustomStringConvertible {
    public let type: String

    public init(type: String) {
      self.type = type
    }

    public var description: String { "the data is not available as \(type)" }
  }

  private struct Representation {
    let type: String
    let visibility: Visibility
    let load: Loader
  }

  /// The one format in which several items can reach another application together.
  public nonisolated static let uriListType: String = "text/uri-list"

  private var representations: [Representation] = []

  public init() {}

  /// Adds a MIME type. Register the best one first: some receivers take the first they see.
  public func register(_ type: String, visibility: Visibility = .everyone, load: @escaping Loader) {
    representations.append(Representation(type: type, visibility: visibility, load: load))
  }

  public var registeredTypes: [String] { representations.map(\.type) }

  public func loadData(_ type: String) async throws -> [UInt8] {
    guard let representation = representations.first(where: { $0.type == type }) else {
      throw UnavailableType(type: type)
    }
    return try await representation.load()
  }

  package var sharedTypes: [String] {
    representations.filter { $0.visibility == .everyone }.map(\.type)
  }

  /// Merges several items for another application, since a desktop drag or clipboard has only one
  /// payload for each format. The URI lists are joined, and only a lone item keeps its other formats.
  /// `providers` is asked again at each load, so that items added during a drag are included.
  /// The formats are those of `initial`, if it is given in place of a list that is costly to make.
  package static func combining(
    like initial: [ItemProvider]? = nil, _ providers: @escaping @MainActor () -> [ItemProvider]
  )
    -> ItemProvider
  {
    let combined = ItemProvider()
    let initial: [ItemProvider] = initial ?? providers()
    if initial.contains(where: { $0.sharedTypes.contains(uriListType) }) {
      combined.register(uriListType) {
        var list: [UInt8] = []
        let offering = providers().filter { $0.sharedTypes.contains(uriListType) }
        // A file may take a core a second to make, and the receiver waits for them all.
        for start in stride(from: 0, to: offering.count, by: loadsAtOnce) {
          let loads = offering[start...].prefix(loadsAtOnce).map { provider in
            Task { try await provider.loadData(uriListType) }
          }
          defer { for load in loads { load.cancel() } }
          for load in loads { list += try await load.value }
          try Task.checkCancellation()
        }
        return list
      }
    }
    guard initial.count == 1 else { return combined }
    for type in initial[0].sharedTypes where type != uriListType {
      combined.register(type) {
        guard providers().count == 1 else { throw UnavailableType(type: type) }
        return try await initial[0].loadData(type)
      }
    }
    return combined
  }
}
