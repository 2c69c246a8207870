extends Reference
# Sends the meshes that stand still, a part at a time, and takes them back when they leave the tree.

# A triangle is up to 130 bytes of JSON, so a part is well within Godot's 64 KiB.
const PART_TRIANGLES = 200
# A node in this group is no part of the level, and neither is anything under it.
const IGNORE_GROUP = "camscope_ignore"

var _link
# The ids of the nodes that are still to be sent, last first.
var _waiting := []
# The name under which each node was sent, by its id.
var _names := {}
# The node that is being sent: its meshes, each with its place, and the corners of the present one's triangles.
var _node_id := 0
var _pieces := []
var _corners := PoolVector3Array()
var _corners_sent := 0
var _part := 0


func _init(link) -> void:
	_link = link


# For a hub that has just connected.
func send_all(root: Node) -> void:
	_waiting.clear()
	_stop_sending()
	_add_under(root)


func add(node: Node) -> void:
	if _link.is_open and (node is MeshInstance or node is GridMap or node is CSGShape):
		_waiting.append(node.get_instance_id())


func remove(node: Node) -> void:
	var id := node.get_instance_id()
	if id == _node_id:
		_stop_sending()
	if _names.has(id):
		_link.send({"type": "mesh", "name": _names[id], "positions": []})
		_names.erase(id)


# Frames come first: it stops when the link has no room, or after this long.
func send_some(budget_usec: int) -> void:
	var deadline := OS.get_ticks_usec() + budget_usec
	while _link.is_open and _link.backlog() == 0 and OS.get_ticks_usec() < deadline:
		if _corners_sent < _corners.size():
			_send_part()
		elif _pieces:
			var piece: Array = _pieces.pop_back()
			_corners = piece[0].xform(piece[1].get_faces())
			_corners_sent = 0
		elif _waiting:
			_begin(instance_from_id(_waiting.pop_back()))
		else:
			return


func _add_under(node: Node) -> void:
	add(node)
	for child in node.get_children():
		_add_under(child)


func _stop_sending() -> void:
	_pieces.clear()
	_corners = PoolVector3Array()


func _begin(node: Spatial) -> void:
	if node == null or not node.is_inside_tree() or not node.is_visible_in_tree() or not _stands_still(node):
		return
	var placed: Array = [Transform(), node.mesh] if node is MeshInstance else node.get_meshes()
	for i in range(0, placed.size(), 2):
		if placed[i + 1] != null:
			_pieces.append([node.global_transform * placed[i], placed[i + 1]])
	_node_id = node.get_instance_id()
	_part = 0


func _stands_still(node: Node) -> bool:
	var world := node.get_viewport().find_world()
	if world != node.get_tree().root.find_world():
		return false
	while node:
		var is_body := node is CollisionObject and not node is StaticBody
		if is_body or node is Skeleton or node is Camera or node.is_in_group(IGNORE_GROUP):
			return false
		node = node.get_parent()
	return true


func _send_part() -> void:
	var end := int(min(_corners_sent + 3 * PART_TRIANGLES, _corners.size()))
	# The hub reads a Vector3 as JSON.print writes it, which is much quicker than taking each apart here.
	var positions := []
	for i in range(_corners_sent, end):
		positions.append(_corners[i])
	if _part == 0:
		_names[_node_id] = str(instance_from_id(_node_id).get_path()).trim_prefix("/root/")
	_link.send({"type": "mesh", "name": _names[_node_id], "part": _part, "positions": positions})
	_corners_sent = end
	_part += 1
	_link.flush()
