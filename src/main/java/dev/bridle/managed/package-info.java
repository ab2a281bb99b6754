/** Short-lived sessions that are opened from profiles, their ceilings and their history. */
@NullMarked
package dev.bridle.managed;

import org.jspecify.annotations.NullMarked;
