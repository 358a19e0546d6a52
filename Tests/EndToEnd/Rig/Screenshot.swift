import DragDrop
import Foundation
import Posix
import TestSupport

struct Screenshot {
  static let width = 1400
  static let height = 900

  let bytes: [UInt8]
  /// Where the pixels start, their length, and where red lies in each. Blue is at the other end.
  let layout: (start: Int, step: Int, red: Int)

  func color(at point: Point) -> UInt32 { color(Int(point.x), Int(point.y)) }

  /// For each colour that is on screen, the box around it. Every fourth pixel is looked at.
  func boxes(of colors: [UInt32], in area: Rect) -> [UInt32: Rect] {
    var boxes: [UInt32: (left: Int, top: Int, right: Int, bottom: Int)] = [:]
    var last: (color: UInt32, match: UInt32?) = (0, nil)
    for y in stride(from: Int(area.y), to: Int(area.maxY), by: 4) {
      for x in stride(from: Int(area.x), to: Int(area.maxX), by: 4) {
        let found = color(x, y)
        // A colour counts only where it is flat, and not along an edge between two others.
        guard found == last.color else {
          last = (found, colors.first { Self.isNear($0, found) })
          continue
        }
        guard let match = last.match else { continue }
        let box = boxes[match] ?? (x, y, x, y)
        boxes[match] = (min(box.left, x - 4), box.top, max(box.right, x), y)
      }
    }
    return boxes.mapValues {
      Rect(
        corner: Point(x: Double($0.left), y: Double($0.top)),
        opposite: Point(x: Double($0.right), y: Double($0.bottom)))
    }
  }

  static func isNear(_ one: UInt32, _ other: UInt32) -> Bool {
    [0, 8, 16].allSatisfy { abs(Int(one >> $0 & 0xFF) - Int(other >> $0 & 0xFF)) <= 6 }
  }

  func save(as name: String) throws -> FilePath {
    var file = Array("P6\n\(Self.width) \(Self.height)\n255\n".utf8)
    var offset = layout.start
    while offset < layout.start + Self.width * Self.height * layout.step {
      file.append(bytes[offset + layout.red])
      file.append(bytes[offset + 1])
      file.append(bytes[offset + 2 - layout.red])
      offset += layout.step
    }
    let path = Project.root.appending(".build/screenshots/\(name).ppm")

    try FileSystem.replaceContents(of: path, with: file)
    return path
  }

  private func color(_ x: Int, _ y: Int) -> UInt32 {
    let offset = layout.start + (y * Self.width + x) * layout.step
    return UInt32(bytes[offset + layout.red]) << 16 | UInt32(bytes[offset + 1]) << 8
      | UInt32(bytes[offset + 2 - layout.red])
  }
}

extension Screenshot {
  init(ppm bytes: [UInt8]) {
    self.init(bytes: bytes, layout: (bytes.count - 3 * Self.width * Self.height, 3, 0))
  }
}
