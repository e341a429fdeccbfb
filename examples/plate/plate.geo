// A plate with a rounded end, a hot pipe through it, and a patch whose mean temperature is wanted.
// After a change, mesh it again:  gmsh -2 plate.geo
size = 0.12;

Point(1) = {0, 0, 0, size};
Point(2) = {2, 0, 0, size};
Point(3) = {2, 0.5, 0, size};
Point(4) = {2.5, 0.5, 0, size};
Point(5) = {2, 1, 0, size};
Point(6) = {0, 1, 0, size};
Line(1) = {1, 2};
Circle(2) = {2, 3, 4};
Circle(3) = {4, 3, 5};
Line(4) = {5, 6};
Line(5) = {6, 1};

Point(7) = {2.2, 0.5, 0, size / 2};
Point(8) = {1.8, 0.5, 0, size / 2};
Circle(6) = {7, 3, 8};
Circle(7) = {8, 3, 7};

Point(9) = {0.6, 0.3, 0, size};
Point(10) = {1.1, 0.3, 0, size};
Point(11) = {1.1, 0.7, 0, size};
Point(12) = {0.6, 0.7, 0, size};
Line(8) = {9, 10};
Line(9) = {10, 11};
Line(10) = {11, 12};
Line(11) = {12, 9};

Curve Loop(1) = {1:5};
Curve Loop(2) = {6, 7};
Curve Loop(3) = {8:11};
Plane Surface(1) = {1, 2, 3};
Plane Surface(2) = {3};

Physical Curve("wall") = {5};
Physical Curve("pipe") = {6, 7};
Physical Curve("top") = {4};
Physical Surface("plate") = {1, 2};
Physical Surface("patch") = {2};
