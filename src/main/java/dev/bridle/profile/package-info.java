/** Profiles: a tenant's named defaults for a browser. */
@NullMarked
package dev.bridle.profile;

import org.jspecify.annotations.NullMarked;
