/**
 * Regions, and the side tables that describe them. For collector authors; usable without a heap.
 *
 * <p><b>Structure.</b> {@link dev.gclab.heap.region.Regions} cuts the address space into equal
 * {@link dev.gclab.heap.region.Region regions}, each in one {@link
 * dev.gclab.heap.region.RegionState}. Regular regions are claimed from the bottom of the heap and
 * humongous ones from the top. Marking counts each region's live words through a {@link
 * dev.gclab.heap.region.LivenessCache}. The {@link dev.gclab.heap.region.CardTable} remembers where
 * old objects refer to young ones, and the {@link dev.gclab.heap.region.BlockOffsetTable} finds the
 * objects on a card.
 *
 * <p><b>Invariants.</b> A regular region is filled with whole objects from its bottom to its top.
 * An object of more than half a region is humongous: it starts at a region's bottom, shares its
 * regions with nothing, and is old. Every slot of an old object that refers to a young one lies on
 * a dirty card.
 *
 * <p><b>Omissions.</b> Pinned and uncommitted regions, and remembered sets for old regions.
 *
 * <p><b>Upstream.</b> {@code ShenandoahHeapRegion} and {@code ShenandoahFreeSet}; G1's region
 * types, {@code G1CardTable} and {@code G1BlockOffsetTable}.
 */
@NullMarked
package dev.gclab.heap.region;

import org.jspecify.annotations.NullMarked;
