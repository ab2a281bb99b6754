package dev.bridle.base;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Marks a package whose classes, though public, are Bridle's own and change without notice. */
@Documented
@Target(ElementType.PACKAGE)
public @interface Internal {}
