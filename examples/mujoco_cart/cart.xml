<mujoco model="cart">
  <asset>
    <!-- Flat, with samples 2 cm apart and room for ruts 30 cm deep. -->
    <hfield name="sand" nrow="101" ncol="401" size="4 1 0.3 0.3"/>
  </asset>
  <default>
    <default class="wheel">
      <joint axis="0 1 0"/>
      <geom type="cylinder" size="0.2 0.06" zaxis="0 1 0" mass="2" rgba="0.2 0.2 0.2 1"/>
    </default>
    <velocity kv="20"/>
  </default>
  <worldbody>
    <light directional="true" dir="0.3 1 -0.5"/>
    <geom name="ground" type="hfield" hfield="sand" pos="3 0 0" rgba="0.8 0.68 0.48 1"/>
    <body name="chassis" pos="0 0 0.2">
      <freejoint/>
      <geom name="belly" type="box" size="0.5 0.25 0.08" mass="52" rgba="0.8 0.3 0.1 1"/>
      <body pos="0.4 0.35 0" childclass="wheel"><joint name="front_left"/><geom name="front_left"/></body>
      <body pos="0.4 -0.35 0" childclass="wheel"><joint name="front_right"/><geom name="front_right"/></body>
      <body pos="-0.4 0.35 0" childclass="wheel"><joint name="rear_left"/><geom name="rear_left"/></body>
      <body pos="-0.4 -0.35 0" childclass="wheel"><joint name="rear_right"/><geom name="rear_right"/></body>
    </body>
  </worldbody>
  <actuator>
    <velocity joint="front_left"/>
    <velocity joint="front_right"/>
    <velocity joint="rear_left"/>
    <velocity joint="rear_right"/>
  </actuator>
</mujoco>
