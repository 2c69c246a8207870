extends Camera
# It has a bug to find: tune its distance to 0, and it divides by that.

export(float, 0, 20) var distance := 6.0
export(float, 0, 10) var height := 3.0


func _process(_delta: float) -> void:
	var offset := Vector3(0, 0, distance)
	var back := offset / offset.length()
	translation = back * distance + Vector3.UP * height
	rotation.x = -atan2(height, distance)
