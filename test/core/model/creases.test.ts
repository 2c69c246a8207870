import { BoxGeometry, PlaneGeometry } from 'three';
import { expect, test } from 'vitest';
import { findCreases } from '../../../core/model/creases';

const edgesOf = ({ attributes, index }) =>
  findCreases(attributes.position.array, Uint32Array.from(index.array)).length / 6;

test('a box has its twelve edges, however its triangles are wound, and a flat sheet only its rim', () => {
  const box = new BoxGeometry();
  expect(edgesOf(box)).toBe(12);
  box.index.array.subarray(0, 3).reverse();
  expect(edgesOf(box)).toBe(12);
  expect(edgesOf(new PlaneGeometry(1, 1, 10, 10))).toBe(40);
});
