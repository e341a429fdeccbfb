// An L of area 3 in two surfaces, one of them clockwise. The .msh files beside this one come from
//   gmsh -2 bracket.geo -format msh22|msh41 [-bin] [-save_parametric]
h = 0.7;
Point(1) = {0, 0, 0, h}; Point(2) = {2, 0, 0, h}; Point(3) = {2, 1, 0, h}; Point(4) = {1, 1, 0, h};
Point(5) = {1, 2, 0, h}; Point(6) = {0, 2, 0, h}; Point(7) = {0, 1, 0, h}; Point(8) = {5, 5, 0, h};
Line(1) = {1, 2}; Line(2) = {2, 3}; Line(3) = {3, 4}; Line(4) = {4, 5};
Line(5) = {5, 6}; Line(6) = {6, 7}; Line(7) = {7, 1}; Line(8) = {4, 7};
Curve Loop(1) = {1, 2, 3, 8, 7}; Plane Surface(1) = {1};
Curve Loop(2) = {8, -6, -5, -4}; Plane Surface(2) = {2};
Physical Point("stray") = {8};
Physical Curve("long wall") = {6, 7};
Physical Curve("ends") = {2, -5};
Physical Curve("joint") = {8};
Physical Curve(17) = {1, 2};
Physical Surface("foot") = {1};
Physical Surface("whole") = {1, 2};
