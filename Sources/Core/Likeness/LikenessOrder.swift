/// Orders unit vectors so that neighbours resemble each other: a short path through all of them.
package enum LikenessOrder {
  /// Finding a path costs the square of its length, so a longer list is halved first.
  private static let longestPath: Int = 400
  private static let mostRounds: Int = 20

  /// The indices of the vectors, in their new order.
  package static func arrange(_ vectors: [[Float]]) -> [Int] {
    var order: [Int] = []
    for part in parts(of: Array(vectors.indices), in: vectors) {
      var path = path(through: part.map { vectors[$0] }).map { part[$0] }
      if let previous = order.last, let first = path.first, let last = path.last,
        vectors[previous].dot(vectors[last]) > vectors[previous].dot(vectors[first])
      {
        path.reverse()
      }
      order += path
    }
    return order
  }

  /// Cuts across the direction in which the vectors differ most, until the parts are short.
  private static func parts(of indices: [Int], in vectors: [[Float]]) -> [[Int]] {
    guard indices.count > longestPath else { return [indices] }
    func centre(of some: ArraySlice<Int>) -> [Float] {
      some.dropFirst().reduce(vectors[some[some.startIndex]]) { zip($0, vectors[$1]).map(+) }
        .normalized
    }
    var sorted = indices
    var direction = vectors[indices[0]]
    let half = indices.count / 2
    for _ in 0..<4 {
      sorted = indices.map { (vectors[$0].dot(direction), $0) }.sorted(by: >).map(\.1)
      direction = centre(of: sorted[..<half]).subtracting(centre(of: sorted[half...]))
    }
    return parts(of: Array(sorted[..<half]), in: vectors)
      + parts(of: Array(sorted[half...]), in: vectors)
  }

  /// Goes on to the nearest each time, and then reverses stretches while that shortens the path (2-opt).
  private static func path(through vectors: [[Float]]) -> [Int] {
    guard vectors.count > 2 else { return Array(vectors.indices) }
    let likeness = vectors.map { one in vectors.map(one.dot) }
    var path = [0]
    var rest = Array(vectors.indices.dropFirst())
    while let last = path.last,
      let nearest = rest.indices.max(by: { likeness[last][rest[$0]] < likeness[last][rest[$1]] })
    {
      path.append(rest.remove(at: nearest))
    }
    for _ in 0..<mostRounds {
      guard shorten(&path, likeness: likeness) else { break }
    }
    return path
  }

  /// One round of 2-opt. False if it found nothing to reverse.
  private static func shorten(_ path: inout [Int], likeness: [[Float]]) -> Bool {
    var hasChanged = false
    for start in path.indices {
      for end in path.indices.dropFirst(start + 1) {
        var gain: Float = 0
        if start > 0 {
          let before = likeness[path[start - 1]]
          gain += before[path[end]] - before[path[start]]
        }
        if end + 1 < path.count {
          let after = likeness[path[end + 1]]
          gain += after[path[start]] - after[path[end]]
        }
        guard gain > 1e-5 else { continue }
        path[start...end].reverse()
        hasChanged = true
      }
    }
    return hasChanged
  }
}
