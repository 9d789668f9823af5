package yamldoc

import "slices"

// sameNode reports whether two nodes mean the same, however they are laid out.
func sameNode(a, b *Node) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Kind == b.Kind && a.Tag == b.Tag && a.Value == b.Value && slices.EqualFunc(a.Content, b.Content, sameNode)
}

// sameApart reports whether two mappings are the same outside a path.
func sameApart(a, b *Node, path []string) bool {
	if len(path) == 0 {
		return true
	}
	belowA, othersA := split(a, path[0])
	belowB, othersB := split(b, path[0])
	return slices.EqualFunc(othersA, othersB, sameNode) && sameApart(belowA, belowB, path[1:])
}

// split returns a key's value, and the other keys and values.
func split(mapping *Node, key string) (value *Node, others []*Node) {
	if mapping == nil {
		return nil, nil
	}
	i := position(mapping, key)
	if i < 0 {
		return nil, mapping.Content
	}
	return mapping.Content[i+1], slices.Concat(mapping.Content[:i], mapping.Content[i+2:])
}
